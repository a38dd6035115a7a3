package release

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"devtool/internal/errs"
	"devtool/internal/report"
)

// runGates runs them side by side.
func (s *checkState) runGates(ctx context.Context, gates []gate) Result {
	result := Result{Gates: make([]Gate, len(gates))}
	var running sync.WaitGroup
	var mu sync.Mutex
	for i, g := range gates {
		running.Go(func() {
			ended, findings := s.runGate(ctx, g)
			mu.Lock()
			defer mu.Unlock()
			result.Gates[i] = ended
			result.Findings = append(result.Findings, findings...)
			if s.options.Progress != nil {
				s.options.Progress(unfinished(gates, result.Gates))
			}
		})
	}
	running.Wait()
	return result
}

func unfinished(gates []gate, results []Gate) (ids []string) {
	for i, g := range gates {
		if results[i].Status == "" {
			ids = append(ids, g.id)
		}
	}
	return ids
}

// runGate runs a gate, unless it is left out.
func (s *checkState) runGate(ctx context.Context, g gate) (Gate, []report.Finding) {
	if reason := s.reasonToSkip(g); reason != "" {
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

func (s *checkState) reasonToSkip(g gate) string {
	switch {
	case len(s.options.Only) > 0 && !slices.Contains(s.options.Only, g.id):
		return "not among --only"
	case slices.Contains(s.options.Skip, g.id):
		return "left out by --skip"
	case s.settings.Severity[g.id] == "off":
		return "turned off in [release.severity]"
	case s.options.Offline && g.needs == needsGitHub:
		return "needs GitHub, and this run is --offline"
	case s.options.Offline && g.needs == needsIssues && s.options.Issues == nil:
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
		causes := strings.ReplaceAll(err.Error(), "\n", "; ") // joined errors have a line each
		ended.Summary = "not checked: " + causes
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
		ended.Status = Waived
		ended.Summary = fmt.Sprintf("%s (%s)", p.waiver, ended.Summary)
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
