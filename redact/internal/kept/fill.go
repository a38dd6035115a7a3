package kept

import (
	"bytes"
	"slices"
	"strings"

	"devtool/redact/internal/match"
)

// Filled is a text with its values in it.
type Filled struct {
	Text   []byte
	Values int // how many were put in
	Left   int // how many placeholders are left
	// Unsure has the line of each placeholder that was left, although a value
	// of its alias has no place in this text.
	Unsure []int
}

// Fill puts each value where it certainly belongs.
func (f *File) Fill(text []byte) Filled {
	return f.fill(text, func(*Slot) bool { return true })
}

// FillOnly is Fill for some of the values.
func (f *File) FillOnly(text []byte, slots []*Slot) Filled {
	return f.fill(text, func(slot *Slot) bool { return slices.Contains(slots, slot) })
}

func (f *File) fill(text []byte, wanted func(*Slot) bool) Filled {
	all := f.locate(text)
	filled := Filled{Unsure: f.unsureLines(text, all)}
	slots := map[int]*Slot{} // by the index of the placeholder
	for _, l := range all {
		if l.slot != nil && wanted(l.slot) {
			slots[l.index] = l.slot
		}
	}
	// Quotes go first, as a scalar may have more placeholders than its first.
	var edits []edit
	for _, l := range all {
		if slots[l.index] == nil || l.known.Quotes == nil {
			continue
		}
		if unquote, ok := l.unquoting(text, slots); ok {
			edits = append(edits, unquote...)
		} else if strings.ContainsAny(string(l.slot.Value), `"'\`) {
			delete(slots, l.index) // between quotes it would mean something else
			filled.Unsure = append(filled.Unsure, lineAt(text, l.Start))
		}
	}
	text, edits = apply(text, edits), nil
	crlf := endsLinesWithCRLF(text)
	for index, placeholder := range match.FindPlaceholders(text) {
		if slot := slots[index]; slot != nil {
			edits = append(edits, edit{placeholder, withLineEnds(slot.Value, crlf)})
		}
	}
	filled.Text, filled.Values = apply(text, edits), len(edits)
	filled.Left = len(all) - filled.Values
	return filled
}

// unquoting takes out the quotes that redaction added, if the scalar is as it
// was and every placeholder in it is about to be filled.
func (l located) unquoting(text []byte, slots map[int]*Slot) ([]edit, bool) {
	q := l.known.Quotes
	before, after, found := around(text, l.Span, q.QuotedBefore, q.QuotedAfter)
	if !found || l.place.Tail != l.known.Tail {
		return nil, false
	}
	for i := range match.FindPlaceholders([]byte(q.QuotedAfter)) {
		if slots[l.index+1+i] == nil {
			return nil, false
		}
	}
	return []edit{{before, q.BareBefore}, {after, q.BareAfter}}, true
}

// around finds two texts on either side of a placeholder.
func around(text []byte, placeholder match.Span, left, right Text) (before, after match.Span, found bool) {
	before = match.Span{Start: placeholder.Start - len(left), End: placeholder.Start}
	after = match.Span{Start: placeholder.End, End: placeholder.End + len(right)}
	found = bytes.HasSuffix(text[:placeholder.Start], []byte(left)) && bytes.HasPrefix(text[placeholder.End:], []byte(right))
	return before, after, found
}

func (f *File) unsureLines(text []byte, all []located) (lines []int) {
	placed := map[Text]bool{}
	for _, l := range all {
		if l.slot != nil {
			placed[l.slot.Value] = true
		}
	}
	homeless := map[string]bool{} // by alias
	for _, slot := range f.Slots {
		if !placed[slot.Value] {
			homeless[slot.Alias] = true
		}
	}
	line, counted := 1, 0
	for _, l := range all {
		if l.slot == nil && homeless[l.alias] {
			line, counted = line+bytes.Count(text[counted:l.Start], []byte("\n")), l.Start
			lines = append(lines, line)
		}
	}
	return slices.Compact(lines)
}

func lineAt(text []byte, at int) int { return 1 + bytes.Count(text[:at], []byte("\n")) }

func endsLinesWithCRLF(text []byte) bool {
	first, _, found := bytes.Cut(text, []byte("\n"))
	return found && bytes.HasSuffix(first, []byte("\r"))
}

// withLineEnds serves core.autocrlf: values are learned from blobs, which have LF.
func withLineEnds(value Text, crlf bool) Text {
	if !crlf || strings.Contains(string(value), "\r") {
		return value
	}
	return Text(strings.ReplaceAll(string(value), "\n", "\r\n"))
}

// edit puts text in place of a span.
type edit struct {
	match.Span
	text Text
}

// apply makes ordered edits. It passes over one that overlaps the one before.
func apply(text []byte, edits []edit) []byte {
	if len(edits) == 0 {
		return text
	}
	out, from := make([]byte, 0, len(text)), 0
	for _, e := range edits {
		if e.Start >= from {
			out = append(append(out, text[from:e.Start]...), e.text...)
			from = e.End
		}
	}
	return append(out, text[from:]...)
}
