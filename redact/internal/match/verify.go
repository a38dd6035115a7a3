package match

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// stretches yields, around the hits of the pattern's filter, what a match could
// cover: no more than the longest match, and only bytes that the pattern can
// take, plus one on either side for \b, ^ and $ to look at. No match crosses the
// edge of a stretch, so searching them one by one equals searching the text.
func (p *Pattern) stretches(data []byte, hits []Span, yield func(Span)) {
	if len(hits) > 0 && p.shape.max == unbounded && p.shape.alphabet.isFull() {
		yield(Span{0, len(data)})
		return
	}
	if !slices.IsSortedFunc(hits, byStart) {
		slices.SortFunc(hits, byStart)
	}
	var open Span
	for _, hit := range hits {
		if !p.multiline && hasLineEnd(data[hit.Start:hit.End]) {
			continue
		}
		start := hit.Start
		for limit := max(hit.Start-p.shape.max, open.End-1, 0); start > limit && p.shape.alphabet.has(data[start-1]); {
			start--
		}
		end := max(hit.End, open.End-1)
		for limit := min(hit.End+p.shape.max, len(data)); end < limit && p.shape.alphabet.has(data[end]); {
			end++
		}
		if start > 0 && (p.multiline || !isLineEnd(data[start-1])) {
			start--
		}
		if end < len(data) && (p.multiline || !isLineEnd(data[end])) {
			end++
		}
		if start+p.sharedEdge(data, start) >= open.End {
			if open.Len() > 0 {
				yield(open)
			}
			open.Start = start
		}
		open.End = max(open.End, end)
	}
	if open.Len() > 0 {
		yield(open)
	}
}

// sharedEdge is 1 when two stretches may both look at data[at] and stay apart.
func (p *Pattern) sharedEdge(data []byte, at int) int {
	if p.shape.alphabet.has(data[at]) {
		return 0
	}
	return 1
}

func byStart(a, b Span) int { return a.Start - b.Start }

func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

func hasLineEnd(data []byte) bool { return slices.ContainsFunc(data, isLineEnd) }

// worthSearching applies the cheap tests that every match would pass.
func (p *Pattern) worthSearching(stretch []byte) bool {
	if len(stretch) < p.shape.min {
		return false
	}
	missing := p.run.count
	for i := 0; i < len(stretch) && missing > 0; i++ {
		if p.run.set.has(stretch[i]) {
			missing--
		}
	}
	return missing == 0
}

// matchesIn yields the matches in a stretch that start at from or later.
func (p *Pattern) matchesIn(data []byte, stretch Span, from int, yield func(secret, whole Span)) {
	resume := from > stretch.Start
	if resume {
		stretch.Start = from - 1
	}
	if stretch.Len() <= 0 {
		return
	}
	text := data[stretch.Start:stretch.End]
	var offsets []int32
	if p.shape.alphabet.high && !utf8.Valid(text) {
		text, offsets = decodeCodePage(text)
	}
	place := func(groups []int, group int) Span {
		start, end := groups[2*group], groups[2*group+1]
		if offsets != nil {
			start, end = int(offsets[start]), int(offsets[end])
		}
		return Span{stretch.Start + start, stretch.Start + end}
	}
	for _, groups := range p.findAll(text, resume) {
		whole := place(groups, 0)
		secret := Span{whole.Start, whole.Start}
		if i := slices.IndexFunc(p.secret, func(group int) bool { return groups[2*group] >= 0 }); i >= 0 {
			secret = place(groups, p.secret[i])
		} else if p.wholeAsLast {
			secret = whole
		}
		if secret.Len() > 0 && secret.End < len(data) && string(data[secret.End-1:secret.End+1]) == "\r\n" {
			secret.End-- // never half a line end
		}
		yield(secret, whole)
	}
}

// findAll is FindAllSubmatchIndex. With resume, the first character is only context.
func (p *Pattern) findAll(text []byte, resume bool) (all [][]int) {
	if !resume {
		return p.compiled().FindAllSubmatchIndex(text, -1)
	}
	for at := 0; ; {
		groups := p.resumed().FindSubmatchIndex(text[at:])
		if groups == nil {
			return all
		}
		groups = groups[2:]
		for i := range groups {
			if groups[i] >= 0 {
				groups[i] += at
			}
		}
		all, at = append(all, groups), groups[1]-1
	}
}

// decodeCodePage reads each byte that is not UTF-8 as Windows-1252, so that
// "José" is found in a Latin-1 file. offsets leads from the result back to text.
func decodeCodePage(text []byte) (decoded []byte, offsets []int32) {
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRune(text[at:])
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(text[at])
		}
		for decoded = utf8.AppendRune(decoded, r); len(offsets) < len(decoded); {
			offsets = append(offsets, int32(at))
		}
		at += size
	}
	return decoded, append(offsets, int32(len(text)))
}
