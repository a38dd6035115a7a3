package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"devtool/internal/status"
	"devtool/internal/ui"
	"devtool/internal/words"
)

// sectionIndent is the columns before each line of a section.
const sectionIndent = 2

func printStatus(out *ui.Stream, report status.Report) {
	rows := [][]string{{"  BRANCH", "CHANGES", "WORKER", "AGENT", "REDACTION"}}
	for _, w := range report.Worktrees {
		rows = append(rows, statusRows(w)...)
	}
	out.Table(rows)

	var waiting, others []string
	for _, wait := range report.Waiting {
		waiting = append(waiting, waitText(wait))
	}
	for _, worker := range report.OtherWorkers {
		others = append(others, workerText(worker))
	}
	printStatusSection(out, ui.Yellow, "Waiting for input", waiting)
	printStatusSection(out, ui.Red, "Redaction is off", report.RedactionFaults())
	printStatusSection(out, ui.Bold, "Other workers", others)
	for _, team := range report.Teams {
		printStatusSection(out, ui.Bold, team.Folder, teamLines(team, out.Width()))
	}
}

// statusRows are the worktree's own, and one more for each further worker or session.
func statusRows(w status.Worktree) [][]string {
	const workerColumn, agentColumn = 2, 3
	marker := "  "
	if w.Current {
		marker = "* "
	}
	branch := cmp.Or(w.Branch, filepath.Base(w.Path)+" (detached)")
	rows := [][]string{{marker + branch, changesText(w), "-", "-", redactionText(w.Redaction)}}
	for len(rows) < max(len(w.Workers), len(w.Sessions)) {
		rows = append(rows, make([]string, len(rows[0])))
	}
	for i, worker := range w.Workers {
		rows[i][workerColumn] = workerText(worker)
	}
	for i, session := range w.Sessions {
		rows[i][agentColumn] = session.Runtime + " " + session.Ref
	}
	return rows
}

func changesText(w status.Worktree) string {
	text := w.State
	if w.Ahead > 0 {
		text += fmt.Sprintf(" +%d", w.Ahead)
	}
	if w.Behind > 0 {
		text += fmt.Sprintf(" -%d", w.Behind)
	}
	return text
}

func redactionText(r status.Redaction) string {
	switch {
	case r.Live:
		return "live"
	case r.Fault == "": // the worktree is missing
		return "-"
	}
	return "off"
}

func workerText(w status.Worker) string {
	if w.NeedsInput {
		return w.ID + " waiting"
	}
	return w.ID + " " + string(w.Activity)
}

func waitText(w status.Wait) string {
	var names []string
	if w.Worker != "" {
		names = append(names, "worker "+w.Worker)
	}
	if w.Session != "" {
		names = append(names, "session "+w.Session)
	}
	return strings.TrimSuffix(strings.Join(names, ", ")+": "+w.Question, ": ")
}

// teamLines cuts each line to width, unless that is 0.
func teamLines(team status.Team, width int) []string {
	if team.Inbox+len(team.Log) == 0 { // `devtool init` makes .ai-team too
		return nil
	}
	lines := []string{words.Count(team.Inbox, "file") + " in decisions/inbox"}
	for _, entry := range team.Log {
		line := strings.TrimSuffix(entry.File+": "+entry.Title, ": ")
		if width > 0 {
			line = words.Truncate(words.Safe(line), width-sectionIndent)
		}
		lines = append(lines, line)
	}
	return lines
}

func printStatusSection(out *ui.Stream, style ui.Style, heading string, lines []string) {
	if len(lines) > 0 {
		out.Printf("\n%s\n", out.Paint(style, heading+":"))
	}
	for _, line := range lines {
		out.Printf("%s%s\n", strings.Repeat(" ", sectionIndent), out.Fold(line, sectionIndent))
	}
}
