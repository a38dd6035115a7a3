package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"devtool/internal/report"
	"devtool/internal/ui"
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
	verdict := gateVerdict(result, "Do not ship")
	gates := slices.DeleteFunc(result.Gates, func(g release.Gate) bool { return len(only) > 0 && !slices.Contains(only, g.ID) })
	return gateTable{heading: releaseHeading(result.Subject), gates: gates, verdict: verdict}.print(terminal, format, found)
}

func releaseHeading(s release.Subject) string {
	what := cmp.Or(s.Version, "(no version)")
	if s.Package != "" {
		what += " of " + s.Package
	}
	heading := fmt.Sprintf("Release %s at %s", what, s.Commit.Short())
	if !strings.HasPrefix(string(s.Commit), s.Ref) {
		heading += " (" + s.Ref + ")"
	}
	if s.Since != "" {
		heading += ", since " + s.Since
	}
	return heading
}
