package kept

import (
	"bytes"
	"slices"

	"devtool/redact/internal/match"
)

// Hide is the reverse of Fill. It replaces a value only where Fill would put
// that value back, so a new, moved or rotated one stays to be seen as a change.
// staged is the version that text will be compared with, or nil. A value that
// it holds in the open stays too.
func (f *File) Hide(text, staged []byte) []byte {
	if len(staged) > 0 && bytes.Equal(f.Fill(staged).Text, text) {
		return staged
	}
	finder := newFinder(f)
	open := map[Text]bool{}
	for _, s := range finder.find(staged) {
		open[s.before+s.value] = true
	}
	sightings := slices.DeleteFunc(finder.find(text), func(s sighting) bool { return open[s.before+s.value] })
	// A value that must stay changes the surroundings of the others, so ask again.
	const maxRounds = 8
	for round := 0; round < maxRounds && len(sightings) > 0; round++ {
		a := hideAll(text, sightings)
		next, settled := a.confirm(f)
		if settled {
			return a.text
		}
		sightings = next
	}
	return text
}

// attempt is a text in which some sightings have become placeholders.
type attempt struct {
	text   []byte
	hidden map[int]sighting // by the index of the placeholder
	quoted map[int]*Quotes  // likewise
}

func hideAll(text []byte, sightings []sighting) attempt {
	edits := make([]edit, len(sightings))
	startsAt, shift := map[int]sighting{}, 0
	for i, s := range sightings {
		edits[i] = edit{s.Span, Text(match.Placeholder(s.alias))}
		startsAt[s.Start+shift] = s
		shift += len(edits[i].text) - s.Len()
	}
	bare := apply(text, edits)
	a := attempt{hidden: map[int]sighting{}, quoted: map[int]*Quotes{}}
	var quoting []edit
	for index, placeholder := range match.FindPlaceholders(bare) {
		s, ours := startsAt[placeholder.Start]
		if !ours {
			continue
		}
		a.hidden[index] = s
		for _, q := range s.quotes {
			before, after, found := around(bare, placeholder, q.BareBefore, q.BareAfter)
			hasQuotes := found && bytes.HasSuffix(bare[:before.Start], []byte(q.QuotedBefore[:1]))
			if found && !hasQuotes {
				a.quoted[index] = q
				quoting = append(quoting, edit{before, q.QuotedBefore}, edit{after, q.QuotedAfter})
				break
			}
		}
	}
	a.text = apply(bare, quoting)
	return a
}

// confirm checks that Fill would undo the attempt. If not, it gives the
// sightings to try next: those that were right, and those with other quotes to try.
func (a attempt) confirm(f *File) (next []sighting, settled bool) {
	all, slots := f.locate(a.text), map[int]*Slot{}
	for _, l := range all {
		s, ours := a.hidden[l.index]
		if ours && l.slot != nil && l.slot.Value == s.value {
			slots[l.index] = l.slot
		}
	}
	right := 0
	for _, l := range all {
		s, added := a.hidden[l.index], a.quoted[l.index]
		switch {
		case slots[l.index] != nil && l.losesExactly(added, a.text, slots):
			right++
			next = append(next, s)
		case added != nil:
			s.quotes = slices.DeleteFunc(slices.Clone(s.quotes), added.equals)
			next = append(next, s)
		}
	}
	return next, right == len(a.hidden)
}

// losesExactly reports whether Fill would take out these quotes, which may be nil, and no others.
func (l located) losesExactly(added *Quotes, text []byte, slots map[int]*Slot) bool {
	if l.known.Quotes == nil {
		return added == nil
	}
	if _, loses := l.unquoting(text, slots); !loses {
		return added == nil
	}
	return added != nil && added.equals(l.known.Quotes)
}
