package rewrite

import (
	"slices"
	"strings"

	"devtool/redact/internal/match"
)

// Replacement is one placeholder of a redacted text, and what stood in its place.
type Replacement struct {
	At     int // where the placeholder starts
	Alias  string
	Value  string
	Quotes *Quotes // nil unless it is the first in a bare scalar that got quotes
}

// Quotes tells how a bare scalar reads around its first placeholder, without
// and with the quotes that keep its file valid.
type Quotes struct {
	BareBefore, BareAfter     string
	QuotedBefore, QuotedAfter string
}

// ledger notes the replacements of one round, and moves those of the rounds
// before it to their new offsets.
type ledger struct {
	earlier []Replacement
	made    []Replacement

	moved         int // how many of earlier are in made
	read, written int // bytes of the round's input and output
}

// restart forgets an attempt that was thrown away.
func (l *ledger) restart() { *l = ledger{earlier: l.earlier} }

// note follows apply over the next part of the text.
func (l *ledger) note(data []byte, part match.Span, edits []edit) {
	for _, e := range edits {
		l.copied(e.Start - part.Start)
		if e.alias != "" {
			l.made = append(l.made, Replacement{l.written, e.alias, string(data[e.Start:e.End]), e.quotes})
		}
		l.read += e.Len()
		l.written += len(e.text)
		part.Start = e.End
	}
	l.copied(part.Len())
}

func (l *ledger) copied(size int) {
	for ; l.moved < len(l.earlier) && l.earlier[l.moved].At < l.read+size; l.moved++ {
		replacement := l.earlier[l.moved]
		replacement.At += l.written - l.read
		l.made = append(l.made, replacement)
	}
	l.read += size
	l.written += size
}

// noteQuotes sets the quotes of the first placeholder among one scalar's edits.
func noteQuotes(data []byte, scalar match.Span, edits []edit) {
	first := slices.IndexFunc(edits, func(e edit) bool { return e.alias != "" })
	if first < 0 {
		return
	}
	render := func(part match.Span, edits []edit) string {
		var text strings.Builder
		_ = apply(&text, data, part, edits) // a Builder never fails
		return text.String()
	}
	before := match.Span{Start: scalar.Start, End: edits[first].Start}
	after := match.Span{Start: edits[first].End, End: scalar.End}
	laterPlaceholders := slices.DeleteFunc(slices.Clone(edits[first+1:]), func(e edit) bool { return e.alias == "" })
	edits[first].quotes = &Quotes{
		BareBefore:   render(before, nil),
		BareAfter:    render(after, laterPlaceholders),
		QuotedBefore: render(before, edits[:first]),
		QuotedAfter:  render(after, edits[first+1:]),
	}
}
