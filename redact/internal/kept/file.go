// Package kept remembers the values that redaction took out of a clone's
// files, and where each belongs. It turns a committed text into a working one
// (Fill) and back (Hide). Apart from the Store it is pure, and knows no git.
package kept

import (
	"slices"
	"strconv"
	"time"
)

// File is what is kept for one path.
type File struct {
	Slots []*Slot `json:"slots"`
	// Lineage is equal for the names that one file has had, and "" until it is renamed.
	Lineage string `json:"lineage,omitempty"`
	// Digests are those of the matches that were redacted. A value may be wider
	// than its match, or cover several.
	Digests []string `json:"digests,omitempty"`
}

// Slot is one place of a file through all its versions, and the value that belongs there.
type Slot struct {
	Alias string `json:"alias"`
	Value Text   `json:"value"`
	// Earlier has the values that stood here before. They are never filled in again.
	Earlier []Text    `json:"earlier,omitempty"`
	Since   time.Time `json:"since"`           // when Value was learned
	Label   Text      `json:"label,omitempty"` // the words before it, for a person to read
	// Places has its surroundings in each version that was seen, the newest last.
	Places []KnownPlace `json:"places,omitempty"`
}

// KnownPlace is where a slot stood in one version, and the quotes that it got there.
type KnownPlace struct {
	Place
	Quotes *Quotes `json:"quotes,omitempty"`
}

// Quotes tells how a bare scalar reads around its first placeholder, without
// and with the quotes that redaction added to keep its file valid.
type Quotes struct {
	BareBefore   Text `json:"bare_before"`
	BareAfter    Text `json:"bare_after"`
	QuotedBefore Text `json:"quoted_before"`
	QuotedAfter  Text `json:"quoted_after"`
}

// Text is a part of a file. It is stored with Go's escapes, because JSON would
// replace the bytes of a code page.
type Text string

// MarshalText implements encoding.TextMarshaler.
func (t Text) MarshalText() ([]byte, error) { return []byte(strconv.Quote(string(t))), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (t *Text) UnmarshalText(quoted []byte) error {
	plain, err := strconv.Unquote(string(quoted))
	*t = Text(plain)
	return err
}

// Clone returns a copy that can change on its own.
func (f *File) Clone() *File {
	clone := &File{Lineage: f.Lineage, Digests: slices.Clone(f.Digests)}
	for _, slot := range f.Slots {
		copied := *slot
		copied.Earlier = slices.Clone(slot.Earlier)
		copied.Places = slices.Clone(slot.Places)
		clone.Slots = append(clone.Slots, &copied)
	}
	return clone
}

// HasPlaces is false for a text that was too large to survey.
func (f *File) HasPlaces() bool {
	return slices.ContainsFunc(f.Slots, func(slot *Slot) bool { return len(slot.Places) > 0 })
}

// AddDigests notes matches that were redacted.
func (f *File) AddDigests(digests []string) {
	f.Digests = slices.Compact(slices.Sorted(slices.Values(append(f.Digests, digests...))))
}

// Listing spells out every value, a line for each, for a person to copy from.
func (f *File) Listing() []byte {
	var lines []byte
	for _, slot := range f.Slots {
		lines = append(lines, slot.Label+slot.Value+"\n"...)
		for _, earlier := range slices.Backward(slot.Earlier) {
			lines = append(lines, "(earlier) "+slot.Label+earlier+"\n"...)
		}
	}
	return lines
}
