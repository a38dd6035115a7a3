package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"devtool/internal/report"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/release"
)

// reportRelease prints the findings with the gates, and returns the verdict.
// People are not shown the gates that --only left out.
func (c *call) reportRelease(result release.Result, only []string) error {
	r := report.Report{Tool: c.CalledAs(), Findings: result.Findings, Incomplete: result.Count(release.Error) > 0}
	if c.format() == report.JSON {
		err := ui.WriteJSON(c.Out, struct {
			report.Document
			Release release.Subject `json:"release"`
			Gates   []release.Gate  `json:"gates"`
		}{report.NewDocument(r.Findings), result.Subject, result.Gates})
		return cmp.Or(err, c.verdict(r))
	}
	verdict := releaseVerdict(result)
	result.Gates = slices.DeleteFunc(result.Gates, func(g release.Gate) bool { return len(only) > 0 && !slices.Contains(only, g.ID) })
	r.Summary = releaseSummary(result, verdict)
	if err := r.Write(c.Out, c.format()); err != nil {
		return err
	}
	out := c.Out
	if c.format() == report.SARIF {
		out = c.Err
	} else if len(r.Findings) > 0 {
		out.Printf("\n")
	}
	printGates(out, result)
	out.Printf("\n%s\n", out.Paint(ui.Bold, verdict))
	return cmp.Or(out.Failure(), c.verdict(r))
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
	for _, kind := range []struct {
		status release.Status
		word   string
	}{{release.Fail, "failed"}, {release.Error, "not checked"}, {release.Pass, "passed"}, {release.Waived, "waived"}, {release.Skipped, "skipped"}} {
		if n := result.Count(kind.status); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", kind.word))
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
	styles := map[release.Status]ui.Style{release.Pass: ui.Green, release.Fail: ui.Red, release.Error: ui.Red, release.Waived: ui.Yellow, release.Skipped: ui.Dim}
	column := 0
	for _, g := range result.Gates {
		column = max(column, len(g.ID))
	}
	indent := len("  skipped  ") + column + 1
	out.Printf("%s\n", out.Paint(ui.Bold, words.Safe(releaseHeading(result.Subject))))
	for _, g := range result.Gates {
		line, used := fmt.Sprintf("  %s  %-*s ", out.Paint(styles[g.Status], fmt.Sprintf("%-7s", g.Status)), column, g.ID), indent
		for word := range strings.FieldsSeq(words.Safe(g.Summary)) {
			if out.IsTerminal() && used > indent && used+1+len(word) > out.Width() {
				line, used = line+"\n"+strings.Repeat(" ", indent), indent
			}
			line, used = line+" "+word, used+1+len(word)
		}
		out.Printf("%s\n", line)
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
