package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/status"
	"devtool/internal/ui"
	"devtool/internal/words"
)

// sectionIndent is the columns before each line of a section.
const sectionIndent = 2

// statusFit spares the states. What the optional columns tell has sections of its own as well.
func statusFit() ui.Fit {
	return ui.Fit{Optional: []string{"REDACTION", "MERGES", "PUSHED", "DIFF"}, Whole: []string{"CHANGES", "STATE"}}
}

func printStatus(c *call, report status.Report) {
	out := c.Out
	repositories := report.ByRepository()
	if len(repositories) == 0 {
		out.Printf("No repository has a worktree, a worker or a session.\n")
	}
	for i, worktrees := range repositories {
		if i > 0 {
			out.Printf("\n")
		}
		if c.flag.Bool("all") {
			out.Printf("%s\n", out.Paint(ui.Bold, words.Safe(fromHome(worktrees[0].Repository))))
		}
		printWorktreeTable(out, worktrees)
		var ready, conflicts, pulls []string
		for _, w := range worktrees {
			if w.ReadyToMerge() {
				ready = append(ready, readyText(w))
			}
			conflicts = append(conflicts, conflictLines(w.Branch, w.Path, w.Readiness)...)
			pulls = append(pulls, pullRequestLines(w.Branch, w.PullRequest)...)
		}
		printStatusSection(out, ui.Green, "Ready to merge", ready)
		printStatusSection(out, ui.Yellow, "Would conflict", conflicts)
		printStatusSection(out, ui.Bold, "Pull requests", pulls)
		printStatusSection(out, ui.Red, "Redaction is off", status.RedactionFaults(worktrees))
	}

	var waiting, others []string
	for _, wait := range report.Waiting {
		waiting = append(waiting, waitText(wait))
	}
	for _, occupant := range status.Occupants(report.OtherWorkers, report.OtherSessions) {
		others = append(others, otherText(occupant))
	}
	printStatusSection(out, ui.Yellow, "Waiting for input", waiting)
	printStatusSection(out, ui.Bold, "Other workers", others)
	for _, team := range report.Teams {
		printStatusSection(out, ui.Bold, team.Folder, teamLines(team, out.Width()))
	}
}

func printWorktreeTable(out *ui.Stream, worktrees []status.Worktree) {
	rows := [][]string{{"  BRANCH", "CHANGES", "DIFF", "PUSHED", "MERGES", "WORKER", "STATE", "AGENT", "REDACTION"}}
	for _, w := range worktrees {
		rows = append(rows, statusRows(w)...)
	}
	out.FittedTable(rows, statusFit())
}

// statusRows are the worktree's own, and one more for each further worker or session.
func statusRows(w status.Worktree) (rows [][]string) {
	marker := "  "
	if w.Current {
		marker = "* "
	}
	branch := cmp.Or(w.Branch, filepath.Base(w.Path)+" (detached)")
	before := append([]string{marker + branch, changesText(w)}, readinessCells(w.Readiness)...)
	after := []string{redactionText(w.Redaction)}
	occupants := status.Occupants(w.Workers, w.Sessions)
	if len(occupants) == 0 {
		occupants = []status.Occupant{{}}
	}
	for _, o := range occupants {
		cells := []string{cmp.Or(o.Worker, "-"), cmp.Or(string(o.Phase), "-"), cmp.Or(agentText(o), "-")}
		rows = append(rows, slices.Concat(before, cells, after))
		clear(before)
		clear(after)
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

func readyText(w status.Worktree) string {
	pushed := "not pushed"
	if w.Readiness.Pushed {
		pushed = "pushed"
	}
	return fmt.Sprintf("%s: %s, %s", w.Branch, linesText(w.Readiness.Added, w.Readiness.Deleted), pushed)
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

func agentText(o status.Occupant) string { return strings.TrimSpace(o.Runtime + " " + o.Session) }

func otherText(o status.Occupant) string {
	if o.Worker == "" || o.Session == "" {
		return o.Worker + agentText(o) + " " + string(o.Phase)
	}
	return fmt.Sprintf("%s %s (%s)", o.Worker, o.Phase, agentText(o))
}

func waitText(w status.Wait) string {
	var names []string
	if w.Worker != "" {
		names = append(names, "worker "+w.Worker)
	}
	if w.Session != "" {
		names = append(names, "session "+w.Session)
	}
	text := fmt.Sprintf("%s (%s, %s)", strings.Join(names, ", "), w.WaitingFor, words.Age(time.Since(w.WaitingSince)))
	return strings.TrimSuffix(text+": "+w.Question, ": ")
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
