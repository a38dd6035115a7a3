package release

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"devtool/internal/errs"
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

// failAt notes a failure in a file.
func (o *outcome) failAt(file string, line int, message, hint string) {
	f := o.add(report.Error, message, hint)
	f.File, f.Line = file, line
}

func (o outcome) failures() (n int) {
	for _, f := range o.findings {
		if f.Severity == report.Error {
			n++
		}
	}
	return n
}

// summed sets the summary: bad if anything failed, else good.
func (o outcome) summed(good, bad string) outcome {
	if o.summary = good; o.failures() > 0 {
		o.summary = bad
	}
	return o
}

// judge runs a gate, unless it is left out.
func (s *survey) judge(ctx context.Context, g gate) (Gate, []report.Finding) {
	if reason := s.leftOut(g); reason != "" {
		return Gate{g.id, Skipped, reason}, nil
	}
	rules := policy{severity: report.Severity(s.settings.Severity[g.id]), strict: s.options.Strict}
	for _, w := range s.settings.Waivers {
		if w.Gate == g.id && s.version.Is(w.Version) {
			rules.waiver = fmt.Sprintf("waived for %s: %s", s.version, strings.TrimSpace(w.Reason))
		}
	}
	o, err := g.check(ctx, s)
	return rules.apply(g.id, o, err)
}

func (s *survey) leftOut(g gate) string {
	switch {
	case len(s.options.Only) > 0 && !slices.Contains(s.options.Only, g.id):
		return "not among --only"
	case slices.Contains(s.options.Skip, g.id):
		return "left out by --skip"
	case s.settings.Severity[g.id] == "off":
		return "turned off in [release.severity]"
	case s.options.Offline && g.needs == forge:
		return "needs GitHub, and this run is --offline"
	case s.options.Offline && g.needs == issues && s.options.Issues == nil:
		return "needs GitHub or --issues FILE, and this run is --offline"
	}
	return ""
}

// policy is what the team and the command line say about one gate.
type policy struct {
	severity report.Severity // of its failures; "" for error
	waiver   string
	strict   bool
}

func (p policy) apply(id string, o outcome, err error) (Gate, []report.Finding) {
	ended := Gate{id, Pass, o.summary}
	if err != nil {
		ended.Summary = "not checked: " + err.Error()
		o.add(report.Error, ended.Summary, errs.Hint(err))
	}
	failed := o.failures() > 0
	for i := range o.findings {
		f := &o.findings[i]
		if f.Rule != placeholderRule {
			f.Rule = id
		}
		switch {
		case p.waiver != "":
			f.Severity = report.Notice
		case f.Severity == report.Error && err == nil && p.severity != "":
			f.Severity = p.severity
		}
	}
	threshold := report.FailOnError
	if p.strict {
		threshold = report.FailOnWarning
	}
	switch {
	case p.waiver != "" && failed:
		ended.Status, ended.Summary = Waived, fmt.Sprintf("%s (%s)", p.waiver, ended.Summary)
		o.add(report.Notice, p.waiver, "").Rule = id
		return ended, o.findings
	case err != nil:
		ended.Status = Error
	case threshold.Fails(o.findings):
		ended.Status = Fail
	case o.skipped:
		ended.Status = Skipped
	case failed:
		ended.Summary = fmt.Sprintf("only a %s: %s", p.severity, o.summary)
	}
	if p.waiver != "" {
		ended.Summary += " (needlessly " + p.waiver + ")"
	}
	return ended, o.findings
}
