package kept

import (
	"bytes"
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
