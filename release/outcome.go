package release

import (
	"fmt"

	"devtool/internal/report"
)

// outcome is what a gate saw, before the team's settings are applied. A
// finding of severity error is a failure.
type outcome struct {
	findings []report.Finding
	summary  string
	skipped  bool
}

func skip(format string, args ...any) outcome {
	return outcome{summary: fmt.Sprintf(format, args...), skipped: true}
}

// add notes a finding, and returns it for its place to be filled in.
func (o *outcome) add(severity report.Severity, message, hint string) *report.Finding {
	o.findings = append(o.findings, report.Finding{Severity: severity, Message: message, Hint: hint})
	return &o.findings[len(o.findings)-1]
}

// addAt notes a finding in a file.
func (o *outcome) addAt(severity report.Severity, file string, line int, message, hint string) {
	o.findings = append(o.findings, report.Finding{Severity: severity, File: file, Line: line, Message: message, Hint: hint})
}

// failAt notes a failure in a file.
func (o *outcome) failAt(file string, line int, message, hint string) {
	o.addAt(report.Error, file, line, message, hint)
}

func (o outcome) failures() (n int) {
	for _, f := range o.findings {
		if f.Severity == report.Error {
			n++
		}
	}
	return n
}

// withSummary sets the summary: bad if anything failed, else good.
func (o outcome) withSummary(good, bad string) outcome {
	o.summary = good
	if o.failures() > 0 {
		o.summary = bad
	}
	return o
}

// errorsOf keeps another tool's errors. Its warnings are for its own command to show.
func errorsOf(found []report.Finding) (o outcome) {
	for _, f := range found {
		if f.Severity == report.Error {
			f.Message += " (" + f.Rule + ")" // the rule becomes the gate's id
			o.findings = append(o.findings, f)
		}
	}
	return o
}
