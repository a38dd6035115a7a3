package match

import (
	"slices"
	"strings"
	"sync"
)

const (
	// payloadReach is how many bytes are read on either side of a match.
	payloadReach = 1200
	// Encoders wrap at 60, 64 or 76 digits, and editors at up to 120 or so.
	minWrapWidth, maxWrapWidth = 60, 128
	// lineGlue may stand between the lines of a payload, also in a list of strings.
	lineGlue = " \t\r\n\"',"
)

// payloadEscapes undoes what JSON and XML do to wrapped base64.
var payloadEscapes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		`\n`, "\n", `\r`, "\r", `\/`, "/",
		"&#10;", "\n", "&#xA;", "\n", "&#13;", "\r", "&#xD;", "\r",
	)
})

// payload is the base64 digits around a match, as far as payloadReach.
type payload struct {
	line  string // the unbroken digits that hold the match
	match Span   // in line
	// above and below are the full lines that it is wrapped with. above reads backwards.
	above, below string
	fullLine     bool // line is as wide as the lines next to it
	inURL        bool // line is part of an address; a data: URL is none
}

// payloadAround fails for a match that is not all base64 digits among others.
func payloadAround(data []byte, m Span) (payload, bool) {
	if m.Start > 0 && data[m.Start-1] == '\\' {
		m.Start++ // it starts with the n of an escaped line end
	}
	if !isAmongDigits(data, m) {
		return payload{}, false
	}
	before := payloadEscapes().Replace(string(data[max(0, m.Start-payloadReach):m.Start]))
	after := payloadEscapes().Replace(string(data[m.End:min(len(data), m.End+payloadReach)]))
	// Read backwards, the text before the match is followed like the text after it.
	head, before := cutDigits(reversed(before))
	tail, after := cutDigits(after)
	p := payload{
		line:  reversed(head) + string(data[m.Start:m.End]) + tail,
		match: Span{len(head), len(head) + m.Len()},
		inURL: strings.Contains(firstWord(before), reversed("://")),
	}
	p.addWrappedLines(before, after)
	return p, true
}

// isAmongDigits is the cheap test that spares ordinary matches the rest. In a
// payload, digits or an escape follow the match on at least one side.
func isAmongDigits(data []byte, m Span) bool {
	allDigits := func(start, end int) bool {
		if start < 0 || end > len(data) {
			return false
		}
		return !slices.ContainsFunc(data[start:end], func(b byte) bool { return b != '\\' && !base64Set.has(b) })
	}
	if slices.Contains(data[m.Start:m.End], '\\') {
		return false
	}
	return allDigits(m.Start-payloadMargin, m.End) || allDigits(m.Start, m.End+payloadMargin)
}

func (p *payload) addWrappedLines(before, after string) {
	previous, _ := cutNextLine(before)
	next, _ := cutNextLine(after)
	width := max(len(previous), len(p.line), len(next))
	if width < minWrapWidth || width > maxWrapWidth {
		return
	}
	above, below := linesOfWidth(before, width), linesOfWidth(after, width)
	if len(p.line) < width && above != "" && below != "" {
		return // only a payload's first or last line is short
	}
	p.above, p.below = above, below
	p.fullLine = len(p.line) == width
}

// linesOfWidth joins the lines at the start of text that have just so many digits.
func linesOfWidth(text string, width int) string {
	var joined strings.Builder
	for {
		line, rest := cutNextLine(text)
		if len(line) != width {
			return joined.String()
		}
		joined.WriteString(line)
		text = rest
	}
}

func cutNextLine(text string) (digits, rest string) {
	return cutDigits(strings.TrimLeft(text, lineGlue))
}

func cutDigits(text string) (digits, rest string) {
	end := 0
	for end < len(text) && base64Set.has(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

func firstWord(text string) string {
	end := strings.IndexAny(text, lineGlue)
	if end < 0 {
		return text
	}
	return text[:end]
}

func reversed(text string) string {
	backwards := []byte(text)
	slices.Reverse(backwards)
	return string(backwards)
}
