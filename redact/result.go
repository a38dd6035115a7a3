package redact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/redact/internal/gitleaks"
	"devtool/redact/internal/match"
)

// Result is what a scan found, and what it did not look at.
type Result struct {
	Findings []report.Finding
	Files    int            // how many were read
	Bytes    int64          // their size
	Skipped  map[string]int // by reason, such as "binary"
	Accepted int            // matches that the baseline accepts
	// Failures are the files that could not be read.
	Failures []error
}

// Incomplete reports whether something could not be checked.
func (r Result) Incomplete() bool { return len(r.Failures) > 0 }

func (r *Result) count(path string, found inventory, err error) {
	switch {
	case err != nil:
		r.Failures = append(r.Failures, fmt.Errorf("cannot check %s: %w", path, err))
	case found.skipped == "":
		r.Files++
		r.Bytes += found.size
	case r.Skipped == nil:
		r.Skipped = map[string]int{found.skipped: 1}
	default:
		r.Skipped[found.skipped]++
	}
}

const (
	allowHint     = "`devtool redact allow FILE:LINE` lets it be committed as it is"
	stagedCommand = "devtool redact staged"
)

// findingText gives the severity, message and hint for n matches of a rule on a line.
type findingText func(rule *match.Rule, n int) report.Finding

// asFound words a match that is still there. hint is for those that can be redacted.
func asFound(hint string) findingText {
	return func(rule *match.Rule, n int) report.Finding {
		if rule == placeholderRule {
			return asPlaceholder(rule, n)
		}
		f := report.Finding{Severity: report.Error, Message: cmp.Or(rule.Description, "a secret"), Hint: hint}
		if rule.Own {
			f.Message = strings.TrimSuffix("matches your pattern: "+rule.Description, ": ")
		}
		if n > 1 && !rule.InParts {
			f.Message += fmt.Sprintf(" (%d times)", n)
		}
		switch rule.Action {
		case match.Warn:
			f.Severity, f.Hint = report.Warning, "if it is no secret, "+allowHint
		case match.Block:
			f.Hint = "this pattern is set to block: take the match out; if it is no secret, " + allowHint
		case match.Redact, match.Likely:
		}
		return f
	}
}

// asStopped words a match that a commit is not to redact.
func (r *Redactor) asStopped(rule *match.Rule, n int) report.Finding {
	if r.blocksBuiltIn(rule) {
		return asFound("redact.action is set to block: take the match out; if it is no secret, "+allowHint)(rule, n)
	}
	return r.offerChoice(asFound("`"+stagedCommand+"` redacts it"), stagedCommand, allowHint)(rule, n)
}

func asUnfixable(reason string) findingText {
	return func(*match.Rule, int) report.Finding {
		return report.Finding{
			Severity: report.Error, Message: "cannot be redacted: " + reason,
			Hint: "take the value out; if it is no secret, " + allowHint,
		}
	}
}

func asRedacted(_ *match.Rule, n int) report.Finding {
	return report.Finding{Severity: report.Notice, Message: "redacted " + words.Count(n, "match", "matches")}
}

func asKept(*match.Rule, int) report.Finding {
	return report.Finding{Severity: report.Notice, Message: "kept in this clone only; commits get its placeholder"}
}

// findings gives one finding for each rule on each line.
func (w *worker) findings(path string, found inventory, describe findingText) (findings []report.Finding) {
	if found.empty() {
		return nil
	}
	file := w.maskedPath(path, found)
	about := func(rule *match.Rule, n int) report.Finding {
		f := describe(w.asReported(rule), n)
		f.Rule, f.File = rule.ID, file
		return f
	}
	listed := slices.Clone(found.listed)
	slices.SortStableFunc(listed, func(a, b occurrence) int { return cmp.Compare(a.rule.ID, b.rule.ID) })
	for len(listed) > 0 {
		first, n := listed[0], 1
		for n < len(listed) && sameFinding(listed[n-1], listed[n]) {
			n++
		}
		f := about(first.rule, n)
		f.Line, f.EndLine = first.line, listed[n-1].endLine
		f.Fingerprint, f.Excerpt, f.ValueKey = first.fingerprint(file), first.excerptText(), valueKey(listed[:n])
		findings = append(findings, f)
		listed = listed[n:]
	}
	for rule, n := range found.unlisted {
		f := about(rule, n)
		f.Message += ", further on"
		f.Fingerprint = fingerprint(rule.ID, file, "")
		findings = append(findings, f)
	}
	return findings
}

// sameFinding joins the matches of a rule on one line, and the parts of one secret on the next.
func sameFinding(previous, next occurrence) bool {
	if next.rule != previous.rule {
		return false
	}
	return next.line == previous.line || next.rule.InParts && next.line <= previous.endLine+1
}

// maskedPath hides a secret of the file's that is in its name as well.
func (w *worker) maskedPath(path string, found inventory) string {
	inFile := func(o occurrence) bool {
		return slices.ContainsFunc(found.listed, func(other occurrence) bool { return other.secret == o.secret })
	}
	data := []byte(path)
	if !slices.ContainsFunc(w.scanner.Find("", data), func(m match.Match) bool { return inFile(occurrenceOf(data, m)) }) {
		return path
	}
	redacted, err := w.redactBytes("", data, inFile)
	if err != nil {
		return match.Placeholder("path")
	}
	return string(redacted)
}

const patternsFileRule = "patterns-file"

// forbidden returns the finding for a file that must not be committed at all.
func (r *Redactor) forbidden(path string) (report.Finding, bool) {
	f := report.Finding{Severity: report.Error, File: path}
	if isPatternsFile(path) {
		f.Rule, f.Message = patternsFileRule, "your patterns are secrets too, and must never be committed"
		f.Hint = "run `git rm --cached " + PatternsFile + "`, which keeps the file"
		f.Fingerprint = fingerprint(f.Rule, path, "")
		return f, true
	}
	rule := r.gitleaks.ForbiddenPath(path)
	if rule == nil || r.allowed.Has(path) || r.allowedByTeam.Has(path) || r.gitleaks.Allows(gitleaks.Finding{Rule: rule.ID, Path: path}) {
		return f, false
	}
	f.Rule, f.Message, f.Hint = rule.ID, cmp.Or(rule.Description, "a forbidden file"), "take the file out, or allow its path"
	f.Fingerprint = fingerprint(f.Rule, path, "")
	return f, true
}
