// Package status joins what each tool knows about a repository into one screen.
package status

import (
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/agent"
	"devtool/internal/pane"
)

// Report is the whole screen, and its JSON.
type Report struct {
	Worktrees []Worktree `json:"worktrees"`
	// OtherWorkers belong to no worktree and no other repository: they were started by hand.
	OtherWorkers []Worker `json:"other_workers"`
	Waiting      []Wait   `json:"waiting"`
	Teams        []Team   `json:"teams"`
}

// Worktree is one checkout, and who works in it.
type Worktree struct {
	Path    string `json:"path"`
	Branch  string `json:"branch"` // "" when HEAD is detached
	Issue   int    `json:"issue"`
	Current bool   `json:"current"`

	State  string `json:"state"` // as `worktree list` words it
	Dirty  bool   `json:"dirty"`
	Ahead  int    `json:"ahead"`
	Behind int    `json:"behind"`

	Workers   []Worker  `json:"workers"`
	Sessions  []Session `json:"sessions"`
	Redaction Redaction `json:"redaction"`
}

// Redaction says whether a commit in a worktree would be redacted.
type Redaction struct {
	Live  bool   `json:"live"`
	Fault string `json:"fault,omitempty"` // why not, and the fix
}

// Worker is a registered tmux pane.
type Worker struct {
	ID         string        `json:"id"`
	Activity   pane.Activity `json:"state"`
	NeedsInput bool          `json:"needs_input"`
	Question   string        `json:"-"` // the title of a permission dialog
	Folder     string        `json:"-"` // "" when it is not known
}

// Session is a coding agent that is running, or awaits a reply.
type Session struct {
	Ref        string      `json:"ref"`
	Runtime    string      `json:"runtime"`
	State      agent.State `json:"state"`
	NeedsInput bool        `json:"needs_input"`
	Worker     string      `json:"worker"`
	Folder     string      `json:"-"`
}

// Wait is a worker or a session, or the two as one, that has stopped for a person.
type Wait struct {
	Worker   string `json:"worker"`
	Session  string `json:"session"`
	Question string `json:"question"`
}

// Join gives each worktree its workers and sessions. Those of other folders are left out.
func Join(worktrees []Worktree, workers []Worker, sessions []Session) Report {
	r := Report{Worktrees: slices.Clone(worktrees), OtherWorkers: []Worker{}, Waiting: []Wait{}, Teams: []Team{}}
	for i := range r.Worktrees {
		r.Worktrees[i].Workers = []Worker{} // JSON has [], never null
		r.Worktrees[i].Sessions = []Session{}
	}
	for _, worker := range workers {
		held := slices.IndexFunc(sessions, func(s Session) bool { return s.Worker == worker.ID })
		if held >= 0 && worker.Folder == "" {
			worker.Folder = sessions[held].Folder
		}
		home := r.worktreeAround(worker.Folder)
		switch {
		case home != nil:
			home.Workers = append(home.Workers, worker)
		case worker.Folder == "":
			r.OtherWorkers = append(r.OtherWorkers, worker)
		default:
			continue
		}
		if worker.NeedsInput {
			r.Waiting = append(r.Waiting, Wait{Worker: worker.ID, Question: worker.Question})
		}
	}
	for _, session := range sessions {
		if home := r.worktreeAround(session.Folder); home != nil {
			home.Sessions = append(home.Sessions, session)
			r.noteWaiting(session)
		}
	}
	return r
}

func (r *Report) noteWaiting(session Session) {
	if i := slices.IndexFunc(r.Waiting, func(w Wait) bool { return w.Session == "" && w.Worker == session.Worker }); i >= 0 {
		r.Waiting[i].Session = session.Ref
	} else if session.NeedsInput {
		r.Waiting = append(r.Waiting, Wait{Worker: session.Worker, Session: session.Ref})
	}
}

// worktreeAround is the innermost worktree that holds folder, or nil.
func (r *Report) worktreeAround(folder string) (inner *Worktree) {
	if folder == "" {
		return nil
	}
	if resolved, err := filepath.EvalSymlinks(folder); err == nil { // as git gives a worktree's path
		folder = resolved
	}
	for i, w := range r.Worktrees {
		below, err := filepath.Rel(w.Path, folder)
		if err != nil || !filepath.IsLocal(below) {
			continue
		}
		if inner == nil || len(w.Path) > len(inner.Path) {
			inner = &r.Worktrees[i]
		}
	}
	return inner
}

// RedactionFaults gives each cause once, though a linked worktree names the main one's files in full.
func (r Report) RedactionFaults() (faults []string) {
	for _, w := range r.Worktrees {
		mainPrefix := r.Worktrees[0].Path + string(filepath.Separator)
		fault := strings.ReplaceAll(w.Redaction.Fault, mainPrefix, "")
		if fault != "" && !slices.Contains(faults, fault) {
			faults = append(faults, fault)
		}
	}
	return faults
}
