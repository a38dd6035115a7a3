package main

import (
	"fmt"
	"math"
	"strings"

	"devtool/internal/report"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/release"
)

// gateTable is how the gates of a release or of a change ended.
type gateTable struct {
	heading string
	gates   []release.Gate
	verdict string
}

// gateStatus is how one status is shown.
type gateStatus struct {
	status  release.Status
	counted string // its word in the verdict
	style   ui.Style
}

// gateStatuses is in the verdict's order.
var gateStatuses = []gateStatus{
	{release.Fail, "failed", ui.Red},
	{release.Error, "not checked", ui.Red},
	{release.Pass, "passed", ui.Green},
	{release.Waived, "waived", ui.Yellow},
	{release.Skipped, "skipped", ui.Dim},
}

func gateReport(c *call, result release.Result) report.Report {
	return report.Report{Tool: c.CalledAs(), FailOn: c.failOn(), Findings: result.Findings, Incomplete: result.Count(release.Error) > 0}
}

// gateVerdict counts the gates by status. refusal is its answer when one objects.
func gateVerdict(result release.Result, refusal string) string {
	var counts []string
	for _, kind := range gateStatuses {
		if n := result.Count(kind.status); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", kind.counted))
		}
	}
	answer := "No gate objects"
	if result.Count(release.Fail)+result.Count(release.Error) > 0 {
		answer = refusal
	}
	return answer + ": " + strings.Join(counts, ", ") + "."
}

// print writes the findings, and then the table.
func (t gateTable) print(terminal *ui.Terminal, format report.Format, found report.Report) error {
	found.Summary = t.markdown()
	for _, g := range t.gates {
		found.Gates = append(found.Gates, report.Gate{
			ID: g.ID, Summary: g.Summary, Skipped: g.Status == release.Skipped, NotChecked: g.Status == release.Error,
		})
	}
	out := terminal.Out
	if err := found.Write(out, format); err != nil {
		return err
	}
	if format.IsDocument() {
		out = terminal.Err
	} else if len(found.Findings) > 0 {
		out.Printf("\n")
	}
	t.writeText(out)
	return out.Failure()
}

// writeText wraps a summary on a terminal; a table would cut off its advice.
func (t gateTable) writeText(out *ui.Stream) {
	styles := map[release.Status]ui.Style{}
	for _, kind := range gateStatuses {
		styles[kind.status] = kind.style
	}
	const statusWidth, gap = len(release.Skipped), "  "
	idWidth := 0
	for _, g := range t.gates {
		idWidth = max(idWidth, len(g.ID))
	}
	indent := len(gap) + statusWidth + len(gap) + idWidth + len(gap)
	summaryWidth := math.MaxInt
	if out.IsTerminal() {
		summaryWidth = out.Width() - indent
	}
	out.Printf("%s\n", out.Paint(ui.Bold, words.Safe(t.heading)))
	for _, g := range t.gates {
		status := out.Paint(styles[g.Status], fmt.Sprintf("%-*s", statusWidth, g.Status))
		id := fmt.Sprintf("%-*s", idWidth, g.ID)
		summary := strings.Join(words.Wrap(words.Safe(g.Summary), summaryWidth), "\n"+strings.Repeat(" ", indent))
		out.Printf("%s\n", gap+status+gap+id+gap+summary)
	}
	out.Printf("\n%s\n", out.Paint(ui.Bold, t.verdict))
}

func (t gateTable) markdown() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s. **%s**\n\n| Gate | Status | Summary |\n|---|---|---|\n", report.Markdown(t.heading), t.verdict)
	for _, g := range t.gates {
		fmt.Fprintf(&b, "| %s | %s | %s |\n", report.Markdown(g.ID), g.Status, report.Markdown(g.Summary))
	}
	return b.String()
}
