package kept

import (
	"bytes"
	"slices"
	"strings"

	"devtool/redact/internal/match"
)

// sighting is a kept value in a text, after the words that its slot comes after.
type sighting struct {
	match.Span
	alias  string
	value  Text
	before Text
	// quotes has those that it got at such places, the longest scalar first.
	quotes []*Quotes
}

// finder looks for all of a file's values in one pass.
type finder struct {
	starts [256]bool
	sizes  []int // of the values, the largest first
	slots  map[Text][]*Slot
}

func newFinder(f *File) *finder {
	finder := &finder{slots: map[Text][]*Slot{}}
	for _, slot := range f.Slots {
		if slot.Value == "" {
			continue
		}
		for _, value := range slices.Compact([]Text{slot.Value, withLineEnds(slot.Value, true)}) {
			finder.starts[value[0]] = true
			finder.sizes = append(finder.sizes, len(value))
			finder.slots[value] = append(finder.slots[value], slot)
		}
	}
	slices.Sort(finder.sizes)
	finder.sizes = slices.Compact(finder.sizes)
	slices.Reverse(finder.sizes)
	return finder
}

func (f *finder) find(text []byte) (found []sighting) {
	var redacted []byte // text[:copied] with placeholders, as places describe it
	copied := 0
	exempt := exemptLines(text)
	for at := 0; at < len(text); at++ {
		for len(exempt) > 0 && exempt[0].End <= at {
			exempt = exempt[1:]
		}
		if !f.starts[text[at]] || len(exempt) > 0 && exempt[0].Start <= at {
			continue
		}
		for _, size := range f.sizes {
			slots := f.slots[Text(head(text[at:], size))]
			if slots == nil || at+size > len(text) {
				continue
			}
			redacted, copied = append(redacted, text[copied:at]...), at
			before := withoutQuotes(contextBefore(redacted))
			if s, ok := comingAfter(before, slots); ok {
				s.Span = match.Span{Start: at, End: at + size}
				found = append(found, s)
				redacted, copied = append(redacted, match.Placeholder(s.alias)...), at+size
				at = copied - 1
				break
			}
		}
	}
	return found
}

// comingAfter picks, among the slots of one value, those that have stood after this text.
func comingAfter(before Text, slots []*Slot) (s sighting, found bool) {
	for _, slot := range slots {
		for _, known := range slot.Places {
			if withoutQuotes(known.Before) != before {
				continue
			}
			s.alias, s.value, s.before, found = slot.Alias, slot.Value, before, true
			if known.Quotes != nil && !slices.ContainsFunc(s.quotes, known.Quotes.equals) {
				s.quotes = append(s.quotes, known.Quotes)
			}
		}
	}
	slices.SortStableFunc(s.quotes, func(a, b *Quotes) int { return b.size() - a.size() })
	return s, found
}

func (q *Quotes) equals(other *Quotes) bool { return *q == *other }

func (q *Quotes) size() int { return len(q.BareBefore) + len(q.BareAfter) }

// withoutQuotes makes a context the same whether or not redaction has added its quotes.
func withoutQuotes(before Text) Text {
	bare := strings.ReplaceAll(strings.ReplaceAll(string(before), `"`, ""), `\`, "")
	return Text(bare[max(0, len(bare)-contextSize/2):])
}

// exemptLines lists the lines with a marker that says to commit them as they are.
func exemptLines(text []byte) (lines []match.Span) {
	isExempt := func(text []byte) bool {
		return bytes.Contains(text, []byte(match.AllowMarker)) || bytes.Contains(text, []byte(match.GitleaksAllowMarker))
	}
	if !isExempt(text) {
		return nil
	}
	at := 0
	for line := range bytes.Lines(text) {
		if isExempt(line) {
			lines = append(lines, match.Span{Start: at, End: at + len(line)})
		}
		at += len(line)
	}
	return lines
}
