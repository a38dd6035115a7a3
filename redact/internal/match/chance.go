package match

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"
)

// A megabyte of base64 spells most four-letter names somewhere. Such a match
// reveals nothing, and a placeholder would ruin the picture that it is part of.
// Each doubt is settled the other way: the match counts.
const (
	// maxChanceMatch is the longest match that can be an accident. A longer one
	// is what a pattern for random tokens is after.
	maxChanceMatch = 15
	// minPayload is longer than tokens are, and enough digits to tell noise from words.
	minPayload = 200
	// payloadMargin is how far inside a payload a match must be, as a name may
	// have been joined to either end.
	payloadMargin = 16
	// maxPath is how many digits a path of random segments is taken to have at most.
	maxPath = 1024
	// nearbyDigits is how much around the match must not read as words by itself.
	nearbyDigits = 64
)

// Percentages among base64 digits. Random ones are 41% capitals, 41% small
// letters and 16% numerals, and change between these at 64% of the steps.
// The bounds leave room for encoded text and uncompressed data.
const (
	minSmallLetters = 15 // names in capitals have fewer
	minCapitals     = 25 // hex, words and camelCase have fewer
	minNumerals     = 2  // names made of abbreviations have fewer
	minKindChanges  = 45 // words change only at their ends
	// minNearbyNotSmall is for capitals and numerals together, in a small sample.
	minNearbyNotSmall = 28
)

// isChance reports whether a pattern's match is an accident of the base64
// payload around it. What the payload decodes to is searched separately.
func isChance(data []byte, m Span) bool {
	if m.Len() > maxChanceMatch || isAmidHex(data, m) {
		return false
	}
	p, ok := payloadAround(data, m)
	if !ok {
		return false
	}
	digits := p.above + p.line + p.below
	switch {
	case len(digits) < minPayload, p.isAtEdge():
		return false
	case p.inURL, isPath(digits), p.touchesJoiner():
		return false
	}
	return looksEncoded(digits) && !looksLikeWords(p.nearby())
}

// isAmidHex spares the digits of hashes and test vectors, which match a loose
// pattern by the thousand, a look at all that is around them.
func isAmidHex(data []byte, m Span) bool {
	isHex := func(start, end int) bool {
		if start < 0 || end > len(data) {
			return false
		}
		digits := data[start:end]
		return len(bytes.Trim(digits, "0123456789abcdefABCDEF")) == 0 && !bytes.Contains(digits, []byte("AAAA"))
	}
	// So many digits of random base64 are all hex less than once in ten million.
	// AAAA does not count, as that is how it spells zeros.
	return isHex(m.Start-payloadMargin, m.Start) || isHex(m.End, m.End+payloadMargin)
}

// Over half of random bytes can be no part of a text. A match is amid noise
// when a quarter of the bytes within noiseReach of it are such.
const (
	noiseReach      = 24
	minNoisePercent = 25
)

// isDecodedChance reports whether a short match is an accident of bytes that were
// decoded from start on. One line in 100,000 of a picture opens as text.
func isDecodedChance(data []byte, start int, decoded []byte, m Match) bool {
	if m.Rule.Pattern == nil || m.Len() > maxChanceMatch {
		return false
	}
	around := decoded[max(0, m.Start-noiseReach):min(len(decoded), m.End+noiseReach)]
	if 100*countNoise(around) < minNoisePercent*len(around) {
		return false
	}
	p, ok := payloadAround(data, Span{start, start + 1})
	return ok && len(p.above)+p.match.Start >= minWrapWidth
}

// countNoise counts what no text has. It leaves out NUL, which pads names in binaries.
func countNoise(data []byte) (noise int) {
	for _, r := range string(data) {
		isControl := r != 0 && r < utf8.RuneSelf && !isPrintable(byte(r))
		if isControl || r == utf8.RuneError {
			noise++
		}
	}
	return noise
}

func (p payload) isAtEdge() bool {
	if p.fullLine {
		return false
	}
	before := len(p.above) + p.match.Start
	after := len(p.line) - p.match.End + len(p.below)
	return min(before, after) < payloadMargin
}

// touchesJoiner finds a name that is tied to random parts, as in 4fK-name_9aQ.
func (p payload) touchesJoiner() bool {
	start := max(0, p.match.Start-1)
	end := min(len(p.line), p.match.End+1)
	return strings.ContainsAny(p.line[start:end], "-_")
}

// nearby is the digits of the match's own line that are closest to it.
func (p payload) nearby() string {
	end := min(len(p.line), max(nearbyDigits, p.match.End+nearbyDigits/2))
	return p.line[max(0, end-nearbyDigits):end]
}

// isPath goes by the alphabets: base64 has as many + as /, or else - and _ in their place.
func isPath(digits string) bool {
	if strings.ContainsAny(digits, "-_") {
		return strings.ContainsAny(digits, "+/")
	}
	onlySlashes := strings.Contains(digits, "/") && !strings.Contains(digits, "+")
	return onlySlashes && len(digits) <= maxPath
}

func looksEncoded(digits string) bool {
	mix := mixOf(digits)
	if mix.percent(mix.small) < minSmallLetters || mix.percent(mix.capitals) < minCapitals {
		return false
	}
	return mix.percent(mix.numerals) >= minNumerals && mix.percent(mix.kindChanges) >= minKindChanges
}

func looksLikeWords(digits string) bool {
	mix := mixOf(digits)
	return mix.percent(mix.capitals+mix.numerals) < minNearbyNotSmall
}

// digitMix counts the kinds of digit in a sample.
type digitMix struct {
	total, capitals, small, numerals, kindChanges int
}

func (m digitMix) percent(count int) int { return 100 * count / max(1, m.total) }

// mixOf counts a repeated digit once, as uncompressed data is full of AAAA.
func mixOf(digits string) (mix digitMix) {
	var symbols int
	var previous *int
	for _, digit := range slices.Compact([]byte(digits)) {
		kind := &symbols
		switch {
		case 'A' <= digit && digit <= 'Z':
			kind = &mix.capitals
		case 'a' <= digit && digit <= 'z':
			kind = &mix.small
		case '0' <= digit && digit <= '9':
			kind = &mix.numerals
		}
		if kind != previous {
			mix.kindChanges++
		}
		*kind++
		mix.total++
		previous = kind
	}
	return mix
}
