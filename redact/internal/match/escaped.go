package match

import (
	"bytes"
	"slices"
)

// maxLayers is how often a text may have been escaped: JSON in JSON in a log line.
const maxLayers = 3

// searchEscaped adds the matches in the text that the saved text means. Nothing
// says whether C:\new has a line end in it, so the saved text's own matches count too.
func (s *Scanner) searchEscaped(from int) {
	if s.layer == maxLayers {
		return
	}
	escaped := s.reading.survey(s.text.Data)
	if escaped == 0 {
		return
	}
	if s.unescaped == nil {
		s.unescaped = s.set.newScanner(s.outlines)
		s.unescaped.layer = s.layer + 1
	}
	s.unescaped.text.Decoded = s.text.Decoded
	// Most files have a few escapes and no secret, which those lines alone can show.
	tryLines := !s.set.crossesLines && escaped < len(s.text.Data)/2
	// A colour may start inside a word, or be all that parts two words.
	for _, style := range [...]string{"", " "} {
		if !tryLines || s.escapedLinesMatch(style) {
			s.searchMeant(from, style)
		}
		if !s.reading.joinsWords {
			return
		}
	}
}

func (s *Scanner) escapedLinesMatch(style string) bool {
	s.reading.readLines(s.text.Data, style)
	s.unescaped.source = nil
	s.unescaped.search(s.text.Path, s.reading.text, 0)
	return slices.ContainsFunc(s.unescaped.text.matches, func(m Match) bool { return !isMarker(m.Rule) })
}

func isMarker(rule *Rule) bool {
	return rule == placeholderMarker || rule == allowMarker || rule == gitleaksMarker
}

func (s *Scanner) searchMeant(from int, style string) {
	r, inner := &s.reading, s.unescaped
	r.readAll(s.text.Data, style)
	inner.source = r
	inner.search(s.text.Path, r.text, r.meantSpan(Span{from, from}).Start)
	for _, extent := range inner.extents {
		s.extents = append(s.extents, r.savedSpan(extent))
	}
	meant := slices.DeleteFunc(inner.resolve(), func(m Match) bool {
		// What a probe finds far from any escape must not depend on whether the whole text was read.
		return m.Rule.Pattern == nil && !r.isNearEscape(m.Span)
	})
	if len(meant) == 0 {
		return
	}
	s.dropMisread(slices.Concat(meant, inner.misread))
	for _, m := range meant {
		m.Span = r.savedSpan(m.Span)
		s.text.matches = append(s.text.matches, m)
	}
	s.text.matches = joinOverlaps(s.text.matches)
}

// dropMisread drops each saved match that has nothing more than a meant one
// but style codes and pieces of escapes, as a placeholder would break those.
func (s *Scanner) dropMisread(meant []Match) {
	spans := map[*Rule][]Span{}
	for _, m := range joinOverlaps(meant) {
		spans[m.Rule] = append(spans[m.Rule], m.Span)
	}
	s.text.matches = slices.DeleteFunc(s.text.matches, func(m Match) bool {
		whole := s.reading.meantSpan(m.Span)
		around := overlapping(spans[m.Rule], whole)
		if len(around) != 1 || !around[0].contains(whole) || mayStartInPath(s.text.Data, m.Start) {
			return false
		}
		s.misread = append(s.misread, m)
		return true
	})
}

func (s Span) contains(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// mayStartInPath reports whether data[at] follows a backslash that may be no
// escape, as in C:\new or CORP\tom. In a string that is no path it is one.
func mayStartInPath(data []byte, at int) bool {
	if at == 0 || data[at-1] != '\\' {
		return false
	}
	if escapeAt(data[at-1:]).size > len(`\x64`) {
		return false // no name is spelled like \u003c or a colour code
	}
	const longestPath = 260
	before := data[max(0, at-escapeReach):at]
	opener := bytes.LastIndexAny(before, "\"\n")
	isLongString := opener < 0 && len(before) == escapeReach
	if !isLongString && (opener < 0 || before[opener] == '\n') {
		return true
	}
	return looksLikePath(data[max(at-len(before)+opener+1, at-longestPath) : at+1])
}

// looksLikePath looks for a drive, a share, a variable or a dot before a backslash, or for one that escapes nothing.
func looksLikePath(text []byte) bool {
	for _, start := range []string{`\\`, `.\`, `..\`, `~\`, `%`, `$`} {
		if bytes.HasPrefix(text, []byte(start)) {
			return true
		}
	}
	for at := 0; at < len(text)-len(`\n`); at++ {
		isDrive := string(text[at+1:at+3]) == `:\` && text[at]|0x20-'a' < 26 && !endsInWord(text[:at])
		if isDrive || text[at] == '\\' && backslashEscape(text[at:]).size == 0 {
			return true
		}
	}
	return false
}

// joinOverlaps orders the matches by their start, and makes one of a rule's overlapping ones.
func joinOverlaps(matches []Match) []Match {
	slices.SortStableFunc(matches, func(a, b Match) int { return a.Start - b.Start })
	joined := matches[:0]
	last := map[*Rule]int{}
	for _, m := range matches {
		previous, seen := last[m.Rule]
		if seen && joined[previous].Overlaps(m.Span) {
			joined[previous].End = max(joined[previous].End, m.End)
			continue
		}
		last[m.Rule] = len(joined)
		joined = append(joined, m)
	}
	return joined
}
