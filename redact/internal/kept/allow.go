package kept

import (
	"bytes"
	"slices"
)

// SlotsOn lists the slots whose values a working text has on a line, or with 0 anywhere.
func (f *File) SlotsOn(text []byte, line int) (slots []*Slot) {
	current, counted := 1, 0
	for _, s := range newFinder(f).find(text) {
		current, counted = current+bytes.Count(text[counted:s.Start], []byte("\n")), s.Start
		last := current + bytes.Count(text[s.Start:s.End], []byte("\n"))
		if line != 0 && (line < current || last < line) {
			continue
		}
		for _, slot := range f.Slots {
			if slot.Value == s.value {
				slots = append(slots, slot)
			}
		}
	}
	return slots
}

// Allow stops hiding the values of these slots, which may come from an earlier reading of the file.
func (f *File) Allow(chosen []*Slot) {
	for _, slot := range f.Slots {
		if slices.ContainsFunc(chosen, func(other *Slot) bool { return other.Value == slot.Value }) {
			slot.Allowed = true
		}
	}
}
