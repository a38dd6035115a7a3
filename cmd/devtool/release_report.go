package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"devtool/internal/report"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/release"
)

func writeReleaseJSON(out *ui.Stream, result release.Result) error {
	return ui.WriteJSON(out, struct {
		report.Document
		Release release.Subject `json:"release"`
		Gates   []release.Gate  `json:"gates"`
	}{report.NewDocument(result.Findings), result.Subject, result.Gates})
}

// printRelease prints the findings, and then the gates but for those that --only left out.
func printRelease(terminal *ui.Terminal, format report.Format, found report.Report, result release.Result, only []string) error {
	verdict := releaseVerdict(result)
	result.Gates = slices.DeleteFunc(result.Gates, func(g release.Gate) bool { return len(only) > 0 && !slices.Contains(only, g.ID) })
	found.Summary = releaseSummary(result, verdict)
	out := terminal.Out
	if err := found.Write(out, format); err != nil {
		return err
	}
	if format == report.SARIF { // standard output is one document
		out = terminal.Err
	} else if len(found.Findings) > 0 {
		out.Printf("\n")
	}
	printGates(out, result)
	out.Printf("\n%s\n", out.Paint(ui.Bold, verdict))
	return out.Failure()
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

func releaseHeading(s release.Subject) string {
	heading := fmt.Sprintf("Release %s at %s", cmp.Or(s.Version, "(no version)"), s.Commit.Short())
	if !strings.HasPrefix(string(s.Commit), s.Ref) {
		heading += " (" + s.Ref + ")"
	}
	if s.Since != "" {
		heading += ", since " + s.Since
	}
	return heading
}

func releaseVerdict(result release.Result) string {
	var counts []string
	for _, kind := range gateStatuses {
		if n := result.Count(kind.status); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", kind.counted))
		}
	}
	answer := "No gate objects"
	if result.Count(release.Fail)+result.Count(release.Error) > 0 {
		answer = "Do not ship"
	}
	return answer + ": " + strings.Join(counts, ", ") + "."
}

// printGates wraps a summary on a terminal; a table would cut off its advice.
func printGates(out *ui.Stream, result release.Result) {
	styles := map[release.Status]ui.Style{}
	for _, kind := range gateStatuses {
		styles[kind.status] = kind.style
	}
	const statusWidth, gap = len(release.Skipped), "  "
	idWidth := 0
	for _, g := range result.Gates {
		idWidth = max(idWidth, len(g.ID))
	}
	indent := len(gap) + statusWidth + len(gap) + idWidth + len(gap)
	summaryWidth := math.MaxInt
	if out.IsTerminal() {
		summaryWidth = out.Width() - indent
	}
	out.Printf("%s\n", out.Paint(ui.Bold, words.Safe(releaseHeading(result.Subject))))
	for _, g := range result.Gates {
		status := out.Paint(styles[g.Status], fmt.Sprintf("%-*s", statusWidth, g.Status))
		id := fmt.Sprintf("%-*s", idWidth, g.ID)
		summary := strings.Join(words.Wrap(words.Safe(g.Summary), summaryWidth), "\n"+strings.Repeat(" ", indent))
		out.Printf("%s\n", gap+status+gap+id+gap+summary)
	}
}

// releaseSummary is the gates in Markdown, for a step summary.
func releaseSummary(result release.Result, verdict string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s. **%s**\n\n| Gate | Status | Summary |\n|---|---|---|\n", report.Markdown(releaseHeading(result.Subject)), verdict)
	for _, g := range result.Gates {
		fmt.Fprintf(&b, "| %s | %s | %s |\n", report.Markdown(g.ID), g.Status, report.Markdown(g.Summary))
	}
	return b.String()
}
