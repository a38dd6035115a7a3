// Package report owns the finding, which redact, release and checklist all
// produce, and the formats it is written in.
package report

import (
	"cmp"
	"slices"
	"strconv"
	"time"
)

// Severity is how much a finding matters.
type Severity string

// The severities, gravest first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Notice  Severity = "notice"
)

// Finding is one thing that a tool found. No field may hold a matched secret.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// File is slash-separated and relative to the repository's root, or to the
	// current folder outside one. It is empty when no file is concerned.
	File    string `json:"file"`
	Line    int    `json:"line"` // from 1; 0 for the file as a whole
	EndLine int    `json:"end_line"`
	Message string `json:"message"`
	Hint    string `json:"hint"`
	Commit  string `json:"commit,omitempty"`
	// Fingerprint names the same finding from one run to the next, and gives no value away.
	// Where a tool leaves it empty, the formats that need one derive it.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Excerpt is the text around a secret, with that and any other masked.
	Excerpt string `json:"excerpt,omitempty"`
	// Author and Date are those of Commit.
	Author string    `json:"author,omitempty"`
	Date   time.Time `json:"date,omitzero"`
	// AtHead says whether HEAD still has the value that Commit brought in. It is nil where that is not known.
	AtHead *bool `json:"at_head,omitempty"`
	// ValueKey is equal for one run's findings of the same value, and 0 where there is no value.
	ValueKey uint64 `json:"-"`
}

// Location gives "file:line", or as much of it as is known.
func (f Finding) Location() string {
	if f.File == "" || f.Line == 0 {
		return f.File
	}
	return f.File + ":" + strconv.Itoa(f.Line)
}

// Document is the JSON form. A tool with more to say embeds it.
type Document struct {
	Version  int       `json:"version"`
	Findings []Finding `json:"findings"`
}

// NewDocument holds findings in their one deterministic order.
func NewDocument(findings []Finding) Document {
	sorted := append([]Finding{}, findings...)
	for i := range sorted {
		sorted[i].EndLine = max(sorted[i].EndLine, sorted[i].Line)
	}
	slices.SortFunc(sorted, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Commit, b.Commit), cmp.Compare(a.Message, b.Message), cmp.Compare(a.EndLine, b.EndLine),
			cmp.Compare(a.Fingerprint, b.Fingerprint))
	})
	return Document{Version: 1, Findings: sorted}
}

// FailOn is the least severity that makes a command exit 1.
type FailOn string

// The values of --fail-on.
const (
	FailOnError   FailOn = "error"
	FailOnWarning FailOn = "warning"
	FailOnNever   FailOn = "never"
)

// Fails reports whether any finding reaches the threshold.
func (t FailOn) Fails(findings []Finding) bool {
	return t != FailOnNever && slices.ContainsFunc(findings, func(f Finding) bool {
		return f.Severity == Error || f.Severity == Warning && t == FailOnWarning
	})
}
