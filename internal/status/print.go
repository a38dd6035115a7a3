package status

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/ui"
	"devtool/internal/words"
)

// Print writes the report for a person.
func (r Report) Print(out *ui.Stream) {
	rows := [][]string{{"  BRANCH", "CHANGES", "WORKER", "AGENT", "REDACTION"}}
	for _, w := range r.Worktrees {
		rows = append(rows, w.rows()...)
	}
	out.Table(rows)

	var waiting, others []string
	for _, w := range r.Waiting {
		waiting = append(waiting, w.String())
	}
	for _, w := range r.OtherWorkers {
		others = append(others, w.String())
	}
	section(out, ui.Yellow, "Waiting for input", waiting)
	section(out, ui.Red, "Redaction is off", r.faults())
	section(out, ui.Bold, "Other workers", others)
	for _, team := range r.Teams {
		if team.Inbox+len(team.Log) == 0 { // `devtool init` makes .ai-team too
			continue
		}
		lines := []string{words.Count(team.Inbox, "file") + " in decisions/inbox"}
		for _, entry := range team.Log {
			line := strings.TrimSuffix(entry.File+": "+entry.Title, ": ")
			if width := out.Width(); width > 0 {
				line = words.Truncate(words.Safe(line), width-2)
			}
			lines = append(lines, line)
		}
		section(out, ui.Bold, team.Folder, lines)
	}
}

// faults gives each cause once, though a linked worktree names the main one's files in full.
func (r Report) faults() (faults []string) {
	for _, w := range r.Worktrees {
		fault := strings.ReplaceAll(w.Redaction.Fault, r.Worktrees[0].Path+string(filepath.Separator), "")
		if fault != "" && !slices.Contains(faults, fault) {
			faults = append(faults, fault)
		}
	}
	return faults
}

// rows are the worktree's own, and one more for each further worker or session.
func (w Worktree) rows() [][]string {
	marker, changes, redaction := "  ", w.State, "off"
	if w.Current {
		marker = "* "
	}
	if w.Ahead > 0 {
		changes += fmt.Sprintf(" +%d", w.Ahead)
	}
	if w.Behind > 0 {
		changes += fmt.Sprintf(" -%d", w.Behind)
	}
	if w.Redaction.Live {
		redaction = "live"
	} else if w.Redaction.Fault == "" {
		redaction = "-"
	}
	rows := [][]string{{marker + cmp.Or(w.Branch, filepath.Base(w.Path)+" (detached)"), changes, "-", "-", redaction}}
	for len(rows) < max(len(w.Workers), len(w.Sessions)) {
		rows = append(rows, make([]string, len(rows[0])))
	}
	for i, worker := range w.Workers {
		rows[i][2] = worker.String()
	}
	for i, session := range w.Sessions {
		rows[i][3] = session.Runtime + " " + session.Ref
	}
	return rows
}

func (w Worker) String() string {
	if w.NeedsInput {
		return w.ID + " waiting"
	}
	return w.ID + " " + w.State
}

func (w Wait) String() string {
	var names []string
	if w.Worker != "" {
		names = append(names, "worker "+w.Worker)
	}
	if w.Session != "" {
		names = append(names, "session "+w.Session)
	}
	return strings.TrimSuffix(strings.Join(names, ", ")+": "+w.Question, ": ")
}

func section(out *ui.Stream, style ui.Style, heading string, lines []string) {
	if len(lines) > 0 {
		out.Printf("\n%s\n", out.Paint(style, heading+":"))
	}
	for _, line := range lines {
		out.Printf("  %s\n", out.Fold(line, 2))
	}
}
