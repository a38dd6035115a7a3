// Package status joins what each tool knows about a repository into one screen.
package status

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/agent"
	"devtool/internal/pane"
	"devtool/worktree"
)

// Report is the whole screen, and its JSON.
type Report struct {
	Worktrees []Worktree `json:"worktrees"`
	// OtherWorkers belong to no worktree and no other repository: they were started by hand.
	OtherWorkers []Worker `json:"other_workers"`
	// OtherSessions are in no repository. Only a report on every repository has them.
	OtherSessions []Session `json:"other_sessions"`
	Waiting       []Wait    `json:"waiting"` // whoever has waited longest comes first
	Teams         []Team    `json:"teams"`
}

// Worktree is one checkout, and who works in it.
type Worktree struct {
	Repository string `json:"repository"` // its main worktree
	Path       string `json:"path"`
	Branch     string `json:"branch"` // "" when HEAD is detached
	Issue      int    `json:"issue"`
	Current    bool   `json:"current"`

	State  string `json:"state"` // as `worktree list` words it
	Dirty  bool   `json:"dirty"`
	Ahead  int    `json:"ahead"`
	Behind int    `json:"behind"`

	Readiness   *worktree.Readiness   `json:"readiness"`
	PullRequest *worktree.PullRequest `json:"pull_request,omitempty"`

	Workers   []Worker  `json:"workers"`
	Sessions  []Session `json:"sessions"`
	Redaction Redaction `json:"redaction"`
}

// ReadyToMerge reports whether its work is all committed and would merge cleanly, and nobody is still at it.
func (w Worktree) ReadyToMerge() bool {
	if w.Readiness == nil || w.Readiness.Files == 0 || w.Branch == "" {
		return false
	}
	busy := slices.ContainsFunc(Occupants(w.Workers, w.Sessions), func(o Occupant) bool {
		return o.Phase == pane.Working || o.Phase == pane.Blocked
	})
	return w.Readiness.MergesCleanly && !w.Dirty && !busy
}

// Redaction says whether a commit in a worktree would be redacted.
type Redaction struct {
	Live  bool   `json:"live"`
	Fault string `json:"fault,omitempty"` // why not, and the fix
}

// Progress is how a worker or a session stands. The two agree where they share a pane.
type Progress struct {
	Phase        pane.Phase `json:"phase"`
	WaitingFor   pane.Need  `json:"waiting_for"`
	WaitingSince time.Time  `json:"waiting_since,omitzero"`
}

// Worker is a registered tmux pane.
type Worker struct {
	ID         string        `json:"id"`
	Activity   pane.Activity `json:"state"`
	NeedsInput bool          `json:"needs_input"`
	Progress
	Session  string `json:"session"` // the ref of the session in its pane, or that was last there
	Runtime  string `json:"-"`       // of that session
	Question string `json:"-"`       // the title of a permission dialog
	Folder   string `json:"-"`       // "" when it is not known
}

// Session is a coding agent that is running, or awaits a reply.
type Session struct {
	Ref        string      `json:"ref"`
	Runtime    string      `json:"runtime"`
	State      agent.State `json:"state"`
	NeedsInput bool        `json:"needs_input"`
	Progress
	Worker string `json:"worker"`
	Folder string `json:"-"`
}

// Wait is a worker or a session, or the two as one, that has stopped for a person.
type Wait struct {
	Worker   string `json:"worker"`
	Session  string `json:"session"`
	Question string `json:"question"`
	Progress
}

// Scope says what becomes of the workers and sessions in folders outside the worktrees.
type Scope int

// The scopes.
const (
	OneRepository   Scope = iota // they are another repository's, and left out
	AllRepositories              // they are listed as others
)

// Join gives each worktree its workers and sessions.
func Join(worktrees []Worktree, workers []Worker, sessions []Session, scope Scope) Report {
	r := Report{ // JSON has [], never null
		Worktrees:    append([]Worktree{}, worktrees...),
		OtherWorkers: []Worker{}, OtherSessions: []Session{}, Waiting: []Wait{}, Teams: []Team{},
	}
	for i := range r.Worktrees {
		r.Worktrees[i].Workers = []Worker{}
		r.Worktrees[i].Sessions = []Session{}
	}
	for _, worker := range workers {
		r.addWorker(worker, scope)
	}
	for _, session := range sessions {
		r.addSession(session, scope)
	}
	slices.SortStableFunc(r.Waiting, func(a, b Wait) int { return a.WaitingSince.Compare(b.WaitingSince) })
	return r
}

func (r *Report) addWorker(worker Worker, scope Scope) {
	home := r.worktreeAround(worker.Folder)
	switch {
	case home != nil:
		home.Workers = append(home.Workers, worker)
	case worker.Folder == "" || scope == AllRepositories:
		r.OtherWorkers = append(r.OtherWorkers, worker)
	default:
		return
	}
	if worker.WaitingFor != "" {
		r.Waiting = append(r.Waiting, Wait{Worker: worker.ID, Session: worker.Session, Question: worker.Question, Progress: worker.Progress})
	}
}

func (r *Report) addSession(session Session, scope Scope) {
	home := r.worktreeAround(session.Folder)
	switch {
	case home != nil:
		home.Sessions = append(home.Sessions, session)
	case scope == AllRepositories:
		r.OtherSessions = append(r.OtherSessions, session)
	default:
		return
	}
	listed := slices.ContainsFunc(r.Waiting, func(w Wait) bool { return w.Session == session.Ref })
	if session.WaitingFor != "" && !listed {
		r.Waiting = append(r.Waiting, Wait{Worker: session.Worker, Session: session.Ref, Progress: session.Progress})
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

// Occupant is one line of the screen: a worker with its session, or either alone.
type Occupant struct {
	Worker, Runtime, Session string
	Phase                    pane.Phase
}

// Occupants puts each session beside its own worker, and the others below.
func Occupants(workers []Worker, sessions []Session) (occupants []Occupant) {
	for _, w := range workers {
		occupants = append(occupants, Occupant{Worker: w.ID, Runtime: w.Runtime, Session: w.Session, Phase: w.Phase})
	}
	for _, s := range sessions {
		if !slices.ContainsFunc(workers, func(w Worker) bool { return w.Session == s.Ref }) {
			occupants = append(occupants, Occupant{Runtime: s.Runtime, Session: s.Ref, Phase: s.Phase})
		}
	}
	return occupants
}

// RedactionFaults gives each cause once, though a linked worktree names the main one's files in full.
func RedactionFaults(worktrees []Worktree) (faults []string) {
	for _, w := range worktrees {
		fault := strings.ReplaceAll(w.Redaction.Fault, w.Repository+string(filepath.Separator), "")
		if fault != "" && !slices.Contains(faults, fault) {
			faults = append(faults, fault)
		}
	}
	return faults
}

// ByRepository splits the worktrees, which are in order, into those of each repository.
func (r Report) ByRepository() (groups [][]Worktree) {
	for i, w := range r.Worktrees {
		if i == 0 || w.Repository != r.Worktrees[i-1].Repository {
			groups = append(groups, nil)
		}
		last := len(groups) - 1
		groups[last] = append(groups[last], w)
	}
	return groups
}
