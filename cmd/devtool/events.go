package main

import (
	"fmt"
	"slices"

	"devtool/internal/report"
	"devtool/internal/ui"
	"devtool/internal/words"
)

// events shows the app's events on standard error.
type events struct{ *ui.Terminal }

func (e events) Notef(format string, args ...any) {
	e.Err.Printf("%s\n", words.Safe(fmt.Sprintf(format, args...)))
}

func (e events) Failure(err error) { e.PrintError(err) }

// maxFindingsInPassing keeps a hook's findings from pushing git's own words off the screen.
const maxFindingsInPassing = 20

// Findings prints the gravest first when there are too many for all.
func (e events) Findings(all []report.Finding) {
	findings := report.NewDocument(all).Findings
	more := len(findings) - maxFindingsInPassing
	if more > 0 {
		gravity := []report.Severity{report.Error, report.Warning, report.Notice}
		slices.SortStableFunc(findings, func(a, b report.Finding) int {
			return slices.Index(gravity, a.Severity) - slices.Index(gravity, b.Severity)
		})
		findings = findings[:maxFindingsInPassing]
	}
	_ = report.Report{Findings: findings}.Write(e.Err, report.Text) // there is nowhere left to say that this failed
	if more > 0 {
		e.Err.Printf("... %s\n", words.AndMore(more))
	}
}
