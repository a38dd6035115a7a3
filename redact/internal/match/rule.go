// Package match finds where rules match text. It does no work for a rule until
// one pass over the text, shared by all rules, has given a reason.
package match

import "unicode/utf8"

// Action is what a match leads to.
type Action uint8

// The actions, surest first. A patterns file may name any but Likely.
const (
	Redact Action = iota
	Block
	// Likely is for a guess that is right too often to let pass, and wrong too
	// often to rewrite unasked. A setting says which of the others it leads to.
	Likely
	Warn
)

func (a Action) String() string { return [...]string{"redact", "block", "likely", "warn"}[a] }

// IsGuess reports whether the match rests on a name or a place, and not on a known form.
func (a Action) IsGuess() bool { return a >= Likely }

// Rule is one thing to look for: either a Pattern, or Anchors with a Probe. A
// rule with neither is only a name that another rule's Probe reports under.
type Rule struct {
	ID          string // the alias in the placeholder
	Description string
	Action      Action
	// Issued marks a built-in rule for a credential that a provider gives out.
	Issued bool
	// Own marks a person's own pattern, which no file of the team's can exempt.
	Own bool
	// InParts marks a secret that is matched piece by piece, such as the numbers
	// of a key. Pieces on neighbouring lines make one finding.
	InParts bool
	// SettlesGuesses marks a warning that knows the text's form, and so has the
	// last word over any guess about it.
	SettlesGuesses bool
	// Applies limits the rule to some files; nil means all.
	Applies func(path string) bool

	Pattern *Pattern
	// Keywords says that Accept refuses every match in a text that holds none of
	// them, in any ASCII letter case. Such a text then need not be searched.
	Keywords []string
	// Accept may refuse a match of Pattern, given its secret and its whole extent.
	Accept func(t *Text, secret, whole Span) bool

	// Anchors are literals of three bytes or more, found in any ASCII letter case.
	Anchors []string
	// Probe looks around one anchor and calls t.Report for each secret there. It
	// runs on many goroutines, and must look only a bounded way, at most Reach.
	// With no Anchors it is called once for each text that the rule Applies to.
	Probe func(t *Text, anchor Span)
}

// anchoredKeywords is Keywords if the pass for anchors can find each of them, and nil otherwise.
func (r *Rule) anchoredKeywords() []string {
	for _, keyword := range r.Keywords {
		if len(keyword) < gramSize || utf8.RuneCountInString(keyword) < len(keyword) {
			return nil
		}
	}
	return r.Keywords
}

// Span is the bytes [Start, End) of a text.
type Span struct{ Start, End int }

// Len is the span's length in bytes.
func (s Span) Len() int { return s.End - s.Start }

// Overlaps reports whether the spans share a byte.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// Match is a secret's place in a text.
type Match struct {
	Rule *Rule
	Span
	Line, EndLine int  // from 1
	Why           *Why // nil but for a guess
}

// Why explains a guess under --debug. It says nothing that would give the value away.
type Why struct {
	Place  string // the named rule that found the value
	Reason string // why it got its tier
}

// Text is what rules look at: a file, or a large part of one, as UTF-8 or a
// code page.
type Text struct {
	Data []byte
	Path string // slash-separated; "" for a message or a stream
	// Decoded marks the inside of a base64, hex or percent-encoded run. Warnings
	// reported there are dropped.
	Decoded bool

	matches []Match
}

// Bytes is the text of a span.
func (t *Text) Bytes(s Span) []byte { return t.Data[s.Start:s.End] }

// ReportGuess records a guess with its reasons.
func (t *Text) ReportGuess(rule *Rule, secret Span, why Why) {
	t.matches = append(t.matches, Match{Rule: rule, Span: secret, Why: &why})
}

// reportDecoded records a match of decoded text at its place in this one.
func (t *Text) reportDecoded(m Match, secret Span) {
	if secret.Len() > 0 {
		t.matches = append(t.matches, Match{Rule: m.Rule, Span: secret, Why: m.Why})
	}
}

// Report records a secret.
func (t *Text) Report(rule *Rule, secret Span) {
	if secret.Len() > 0 {
		t.matches = append(t.matches, Match{Rule: rule, Span: secret})
	}
}
