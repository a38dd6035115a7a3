package match

import (
	"bytes"
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"
)

// A line that holds one of these is exempt.
const (
	AllowMarker         = "devtool:allow"
	GitleaksAllowMarker = "gitleaks:allow"
)

// The markers are found like secrets, in the same pass, and then set aside.
var (
	placeholderMarker = &Rule{}
	allowMarker       = &Rule{}
	gitleaksMarker    = &Rule{}
)

func markerRules() []*Rule {
	marks := func(marker *Rule) func(*Text, Span) {
		return func(t *Text, anchor Span) { t.Report(marker, anchor) }
	}
	return []*Rule{
		{Anchors: []string{PlaceholderStart}, Probe: probePlaceholder},
		{Anchors: []string{AllowMarker}, Probe: marks(allowMarker)},
		{Anchors: []string{GitleaksAllowMarker}, Probe: marks(gitleaksMarker)},
	}
}

func probePlaceholder(t *Text, anchor Span) {
	if placeholder, ok := placeholderAt(t.Data, anchor.Start); ok {
		t.Report(placeholderMarker, placeholder)
	}
}

// resolve turns the raw matches into those that count, in order.
func (s *Scanner) resolve() []Match {
	raw := s.text.matches
	s.placeholders = s.placeholders[:0]
	if len(raw) == 0 {
		return nil
	}
	slices.SortStableFunc(raw, inOrder)
	var placeholders, allowed, allowedForTeam []Span
	secrets := raw[:0]
	for _, m := range raw {
		switch m.Rule {
		case placeholderMarker:
			placeholders = append(placeholders, m.Span)
		case allowMarker:
			allowed = addLine(allowed, s.text.Data, m.Span)
		case gitleaksMarker:
			allowedForTeam = addLine(allowedForTeam, s.text.Data, m.Span)
		default:
			secrets = append(secrets, m)
		}
	}
	for _, placeholder := range placeholders {
		if len(overlapping(allowed, placeholder)) == 0 {
			s.placeholders = append(s.placeholders, Match{Span: placeholder})
		}
	}
	secrets = slices.DeleteFunc(secrets, func(m Match) bool {
		return len(overlapping(allowed, m.Span)) > 0 || !m.Rule.Own && len(overlapping(allowedForTeam, m.Span)) > 0
	})
	if placeholders != nil {
		secrets = s.outside(placeholders, secrets)
	}
	return dropRepeats(secrets)
}

// inOrder puts the longer of two matches first, and a person's own before ours.
func inOrder(a, b Match) int {
	rank := func(r *Rule) int {
		if r.Own {
			return -1
		}
		return int(r.Action)
	}
	return cmp.Or(a.Start-b.Start, b.End-a.End, rank(a.Rule)-rank(b.Rule))
}

// addLine adds the line around a marker, unless it is already there.
func addLine(lines []Span, data []byte, marker Span) []Span {
	if len(lines) > 0 && marker.Start < lines[len(lines)-1].End {
		return lines
	}
	line := Span{bytes.LastIndexAny(data[:marker.Start], "\r\n") + 1, len(data)}
	if i := bytes.IndexAny(data[marker.End:], "\r\n"); i >= 0 {
		line.End = marker.End + i
	}
	return append(lines, line)
}

// overlapping returns those of the ordered, disjoint spans that overlap target.
func overlapping(spans []Span, target Span) []Span {
	first, _ := slices.BinarySearchFunc(spans, target.Start, func(s Span, at int) int { return s.End - 1 - at })
	last := first
	for last < len(spans) && spans[last].Start < target.End {
		last++
	}
	return spans[first:last]
}

// outside keeps placeholders from being redacted again. A greedy pattern may
// take in one and a secret besides, so what is left of its match still counts.
func (s *Scanner) outside(placeholders []Span, matches []Match) (kept []Match) {
	for _, m := range matches {
		taken := overlapping(placeholders, m.Span)
		if len(taken) == 0 || m.Rule.Own && s.inForeignAlias(m.Span, taken[0]) {
			kept = append(kept, m)
			continue
		}
		start := m.Start
		for _, placeholder := range append(slices.Clip(taken), Span{m.End, m.End}) {
			rest := Span{start, placeholder.Start}
			if m.Rule.Own && rest.Len() > 0 && bytes.ContainsFunc(s.text.Bytes(rest), isSubstance) {
				kept = append(kept, Match{Rule: m.Rule, Span: rest})
			}
			start = placeholder.End
		}
	}
	slices.SortStableFunc(kept, inOrder)
	return kept
}

func isSubstance(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == utf8.RuneError
}

// inForeignAlias reports whether a secret is dressed up as the whole alias of
// a placeholder that none of our rules would write.
func (s *Scanner) inForeignAlias(secret, placeholder Span) bool {
	alias := AliasOf(placeholder)
	return secret == alias && bytes.ContainsFunc(s.text.Bytes(alias), unicode.IsDigit) &&
		!slices.ContainsFunc(s.set.rules, func(r *Rule) bool { return r.ID == string(s.text.Bytes(alias)) })
}

// dropRepeats leaves one report of a secret that several of our rules saw, and
// no guess about what a surer rule has found.
func dropRepeats(matches []Match) []Match {
	settled := spansOf(matches, func(r *Rule) bool { return r.SettlesGuesses })
	matches = slices.DeleteFunc(matches, func(m Match) bool { return m.Why != nil && len(overlapping(settled, m.Span)) > 0 })
	surerThanLikely := spansOf(matches, func(r *Rule) bool { return r.Action < Likely })
	surerThanWarn := spansOf(matches, func(r *Rule) bool { return r.Action < Warn })
	isOutranked := func(m Match) bool {
		switch m.Rule.Action {
		case Likely:
			return len(overlapping(surerThanLikely, m.Span)) > 0
		case Warn:
			return len(overlapping(surerThanWarn, m.Span)) > 0
		default:
			return false
		}
	}
	var previous Match
	coveredTo := 0
	return slices.DeleteFunc(matches, func(m Match) bool {
		switch {
		case m == previous:
			return true
		case m.Rule.Own:
		case isOutranked(m), m.End <= coveredTo:
			return true
		default:
			coveredTo = m.End
		}
		previous = m
		return false
	})
}

// spansOf joins the ordered matches of some rules into disjoint spans.
func spansOf(matches []Match, counts func(*Rule) bool) (spans []Span) {
	for _, m := range matches {
		last := len(spans) - 1
		switch {
		case !counts(m.Rule):
		case last >= 0 && m.Start < spans[last].End:
			spans[last].End = max(spans[last].End, m.End)
		default:
			spans = append(spans, m.Span)
		}
	}
	return spans
}
