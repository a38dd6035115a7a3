// Package excerpt shows the text around a match with every secret taken out. An
// excerpt ends up in logs, so whatever may be a secret goes too, matched or not.
package excerpt

import (
	"bytes"
	"slices"
	"sort"
	"unicode/utf8"

	"devtool/redact/internal/match"
)

const (
	// mask is the same for every value, so that it gives no length away.
	mask     = "****"
	ellipsis = "..."
	// How many bytes are shown on either side. A value's name comes before it.
	shownBefore, shownAfter = 60, 30
	// lookBack is how much more is read, for the name of a value that reaches into what is shown.
	lookBack = 100
	// longestPhrase bounds the values whose words are hidden wherever else they stand.
	longestPhrase = 100
)

// Maker makes the excerpts of one text.
type Maker struct {
	text    []byte
	secrets []match.Span    // in order, and apart
	words   map[string]bool // of the secrets that do not look like one
	hidden  []bool
}

// New takes all that any rule has matched in the text, in any order.
func New(text []byte, matched []match.Span) *Maker {
	m := &Maker{text: text, words: map[string]bool{}}
	slices.SortFunc(matched, func(a, b match.Span) int { return a.Start - b.Start })
	for _, span := range matched {
		m.noteWords(text[span.Start:span.End])
		last := len(m.secrets) - 1
		if last >= 0 && span.Start <= m.secrets[last].End {
			m.secrets[last].End = max(m.secrets[last].End, span.End)
			continue
		}
		m.secrets = append(m.secrets, span)
	}
	return m
}

func (m *Maker) noteWords(value []byte) {
	if len(value) > longestPhrase || !isPlain(value) {
		return
	}
	for part := range runs(value, isPartByte) {
		if word := value[part.Start:part.End]; len(word) >= shortestPart && !m.words[string(word)] {
			m.words[string(word)] = true
		}
	}
}

// Around appends the excerpt of a secret to out. name is the last word that it shows before the secret.
func (m *Maker) Around(out []byte, secret match.Span) (excerpt, name []byte) {
	value := m.text[secret.Start:secret.End]

	before := match.Span{Start: max(0, secret.Start-shownBefore-lookBack), End: secret.Start}
	before.Start += bytes.LastIndexAny(m.text[before.Start:before.End], "\r\n") + 1
	text, hidden := m.hide(before, value)
	if cut := len(text) - shownBefore; cut > 0 {
		for cut < len(text) && isWordByte(text[cut-1]) && isWordByte(text[cut]) {
			cut++
		}
		out, text, hidden = append(out, ellipsis...), text[cut:], hidden[cut:]
	}
	name = lastWord(text, hidden)
	indent := len(text) - len(bytes.TrimLeft(text, " \t\ufeff"))
	out = appendMask(appendShown(out, text[indent:], hidden[indent:]))

	after := match.Span{Start: secret.End, End: min(len(m.text), secret.End+shownAfter+longestPart)}
	if i := bytes.IndexAny(m.text[after.Start:after.End], "\r\n"); i >= 0 {
		after.End = after.Start + i
	}
	text, hidden = m.hide(after, value)
	if len(text) <= shownAfter {
		return bytes.TrimRight(appendShown(out, text, hidden), " \t"), name
	}
	cut := shownAfter
	for cut > 0 && isWordByte(text[cut-1]) && isWordByte(text[cut]) {
		cut--
	}
	return append(appendShown(out, text[:cut], hidden), ellipsis...), name
}

// hide gives a part of the text, and for each byte whether it must not be shown.
func (m *Maker) hide(part match.Span, value []byte) (text []byte, hidden []bool) {
	text = m.text[part.Start:part.End]
	m.hidden = append(m.hidden[:0], make([]bool, len(text))...)
	cover := func(start, end int) {
		for at := max(0, start); at < min(end, len(text)); at++ {
			m.hidden[at] = true
		}
	}
	first := sort.Search(len(m.secrets), func(i int) bool { return m.secrets[i].End > part.Start })
	for _, secret := range m.secrets[first:] {
		if secret.Start >= part.End {
			break
		}
		cover(secret.Start-part.Start, secret.End-part.Start)
	}
	for word := range runs(text, isWordByte) {
		if m.mayBeSecret(text[word.Start:word.End], value) {
			cover(word.Start, word.End)
		}
		if named := valueAfter(text, word); named.Len() > 0 {
			cover(named.Start, named.End)
		}
	}
	return text, m.hidden
}

func (m *Maker) mayBeSecret(word, value []byte) bool {
	if !isPlain(word) || len(value) >= shortestPart && bytes.Contains(word, value) {
		return true
	}
	if len(m.words) == 0 {
		return false
	}
	for part := range runs(word, isPartByte) {
		if m.words[string(word[part.Start:part.End])] {
			return true
		}
	}
	return false
}

func lastWord(text []byte, hidden []bool) []byte {
	end := len(text)
	for end > 0 && !isPartByte(text[end-1]) {
		end--
	}
	start := end
	for start > 0 && isWordByte(text[start-1]) && !hidden[start-1] {
		start--
	}
	return text[start:end]
}

func appendShown(out, text []byte, hidden []bool) []byte {
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRune(text[at:])
		switch {
		case hidden[at]:
			out = appendMask(out)
		case r == '\t':
			out = append(out, ' ')
		default:
			out = utf8.AppendRune(out, r)
		}
		at += size
	}
	return out
}

func appendMask(out []byte) []byte {
	if bytes.HasSuffix(out, []byte(mask)) {
		return out
	}
	return append(out, mask...)
}
