package kept

import (
	"bytes"
	"slices"
	"time"

	"devtool/redact/internal/rewrite"
)

// Redaction is one rewrite of a file.
type Redaction struct {
	// Before and After are the text. Before may have placeholders already. Where
	// a text is too large to hold both are nil, and its values get no place.
	Before, After []byte
	Values        []Value
	// When is the time of the values. They do not displace one learned later.
	When time.Time
}

// Value is what one new placeholder stands for.
type Value struct {
	At     int // where the placeholder starts in After
	Alias  string
	Text   Text
	Quotes *Quotes
}

// ValueOf gives a rewrite's replacement in the form that is stored.
func ValueOf(r rewrite.Replacement) Value {
	value := Value{At: r.At, Alias: r.Alias, Text: Text(r.Value)}
	if q := r.Quotes; q != nil {
		value.Quotes = &Quotes{Text(q.BareBefore), Text(q.BareAfter), Text(q.QuotedBefore), Text(q.QuotedAfter)}
	}
	return value
}

const (
	// maxPlaces bounds a slot's memory of edits around it. The oldest goes first.
	maxPlaces = 64
	labelSize = 80
)

// Pin notes the present surroundings of each value that has a place in a
// redacted text, so that neither further edits nor new twins make it uncertain.
func (f *File) Pin(text []byte) { f.Learn(Redaction{Before: text, After: text}) }

// Learn keeps a redaction's values, so that Fill turns After into the working text.
func (f *File) Learn(r Redaction) {
	l := learner{File: f, Redaction: r, owners: f.owners(), claimed: map[*Slot]bool{}, byValue: map[Value][]*Slot{}}
	for _, slot := range f.Slots {
		value := Value{Alias: slot.Alias, Text: slot.Value}
		l.byValue[value] = append(l.byValue[value], slot)
	}
	values := map[int]Value{}
	for _, value := range r.Values {
		values[value.At] = value
	}
	carried, all := f.locate(r.Before), f.locate(r.After)
	var changed []located
	for _, found := range all {
		value, isNew := values[found.Start]
		switch {
		case !isNew && len(carried) > 0:
			l.claim(carried[0].slot, found.spot, carried[0].known.Quotes)
			carried = carried[1:]
		case !isNew:
		case found.slot != nil && found.slot.Value == value.Text:
			l.fill(found.slot, found.spot, value)
			delete(values, found.Start)
		default:
			changed = append(changed, found)
		}
	}
	// Rotations come before the rest, which could otherwise take their slots.
	var strangers []located
	for _, found := range changed {
		if found.slot == nil || l.claimed[found.slot] {
			strangers = append(strangers, found)
			continue
		}
		l.rotate(found, values[found.Start])
		delete(values, found.Start)
	}
	for _, found := range strangers {
		value := values[found.Start]
		l.fill(l.slotFor(value), found.spot, value)
		delete(values, found.Start)
	}
	for _, value := range r.Values {
		if _, placeless := values[value.At]; placeless || r.After == nil {
			l.slotFor(value)
		}
	}
}

// learner is one run of Learn.
type learner struct {
	*File
	Redaction
	owners  map[exactPlace]candidate
	claimed map[*Slot]bool
	byValue map[Value][]*Slot
}

// claim makes a spot's place the slot's, and no other's.
func (l *learner) claim(slot *Slot, s *spot, quotes *Quotes) {
	if slot == nil {
		return
	}
	l.claimed[slot] = true
	known := KnownPlace{s.place, quotes}
	owner, owned := l.owners[exactPlace{s.alias, s.place}]
	if owner == (candidate{slot, known}) {
		return
	}
	if owned {
		owner.slot.Places = slices.DeleteFunc(owner.slot.Places, func(p KnownPlace) bool { return p.Place == s.place })
	}
	slot.Places = append(slot.Places[max(0, len(slot.Places)+1-maxPlaces):], known)
}

func (l *learner) fill(slot *Slot, s *spot, value Value) {
	l.claim(slot, s, value.Quotes)
	slot.Label = Text(bytes.TrimLeft(lastLine(l.After[:s.Start], labelSize), " \t"))
	if value.Quotes != nil {
		slot.Label = Text(bytes.TrimSuffix([]byte(slot.Label), []byte(value.Quotes.QuotedBefore))) + value.Quotes.BareBefore
	}
}

func (l *learner) rotate(found located, value Value) {
	slot := found.slot
	if l.When.Before(slot.Since) { // an old commit is being repaired
		l.claim(slot, found.spot, value.Quotes)
		slot.retire(value.Text)
		return
	}
	slot.replace(value.Text, l.When)
	l.fill(slot, found.spot, value)
}

// slotFor finds the slot that a value has moved from, or makes one.
func (l *learner) slotFor(value Value) *Slot {
	same := Value{Alias: value.Alias, Text: value.Text}
	for len(l.byValue[same]) > 0 {
		slot := l.byValue[same][0]
		if !l.claimed[slot] {
			return slot
		}
		l.byValue[same] = l.byValue[same][1:]
	}
	slot := &Slot{Alias: value.Alias, Value: value.Text, Since: l.When}
	l.Slots, l.byValue[same] = append(l.Slots, slot), []*Slot{slot}
	return slot
}

func (s *Slot) replace(value Text, when time.Time) {
	s.retire(s.Value)
	s.Earlier = slices.DeleteFunc(s.Earlier, func(earlier Text) bool { return earlier == value })
	s.Value, s.Since = value, when
}

func (s *Slot) retire(value Text) {
	if !slices.Contains(s.Earlier, value) {
		s.Earlier = append(s.Earlier, value)
	}
}
