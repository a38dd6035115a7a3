package match

import (
	"bytes"
	"math/bits"
	"slices"
	"sort"
)

// reading is the text that saved text means once one layer of escapes is undone,
// with the way back to the saved bytes.
type reading struct {
	text    []byte
	changes []change
	// joinsWords means that a style code stood between two letters or digits.
	joinsWords bool

	signs []uint64 // a bit for each saved byte that is one of escapeSigns
	lines []Span   // the saved lines that have an escape
}

// change is where one escape is in the saved text and in the meant one. A
// window can have millions, hence the small numbers.
type change struct {
	savedStart, savedEnd int32
	meantStart, meantEnd int32
}

// survey finds the lines that have an escape, and returns their total size.
// It must come before the other methods.
func (r *reading) survey(saved []byte) (size int) {
	words := (len(saved) + 63) / 64
	if cap(r.signs) < words {
		r.signs = make([]uint64, words+words/2)
	}
	r.signs, r.lines = r.signs[:words], r.lines[:0]
	escapeSigns.classify(r.signs, saved)
	for at := nextBit(r.signs, 0, len(saved)); at < len(saved); at = nextBit(r.signs, at+1, len(saved)) {
		if escapeAt(saved[at:]).size == 0 {
			continue
		}
		line := Span{bytes.LastIndexByte(saved[:at], '\n') + 1, len(saved)}
		if i := bytes.IndexByte(saved[at:], '\n'); i >= 0 {
			line.End = at + i + 1
		}
		r.lines = append(r.lines, line)
		size += line.Len()
		at = line.End - 1
	}
	return size
}

// readLines reads only the lines that have an escape. There is no way back from them.
func (r *reading) readLines(saved []byte, style string) {
	r.text, r.joinsWords = r.text[:0], false
	for _, line := range r.lines {
		r.changes = r.changes[:0]
		r.add(saved, line, style)
	}
}

// readAll reads the whole text. style is what stands for a style code.
func (r *reading) readAll(saved []byte, style string) {
	most := 0
	for _, word := range r.signs {
		most += bits.OnesCount64(word)
	}
	r.text = slices.Grow(r.text[:0], len(saved))
	r.changes = slices.Grow(r.changes[:0], most)
	r.joinsWords = false
	r.add(saved, Span{0, len(saved)}, style)
}

func (r *reading) add(saved []byte, part Span, style string) {
	text, copied := r.text, part.Start
	for at := nextBit(r.signs, part.Start, part.End); at < part.End; {
		e := escapeAt(saved[at:part.End])
		if e.size == 0 {
			at = nextBit(r.signs, at+1, part.End)
			continue
		}
		if copied < at {
			text = append(text, saved[copied:at]...)
		}
		start := len(text)
		copied = at + e.size
		if e.value == styleCode {
			r.joinsWords = r.joinsWords || endsInWord(text) && endsInWord(saved[:min(copied+1, len(saved))])
			text = append(text, style...)
		}
		text = e.appendTo(text)
		r.changes = append(r.changes, change{int32(at), int32(copied), int32(start), int32(len(text))})
		at = copied
		if at == part.End || saved[at] != '\\' { // in a table of bytes one follows another
			at = nextBit(r.signs, at, part.End)
		}
	}
	text = append(text, saved[copied:part.End]...)
	r.text = text
}

func endsInWord(text []byte) bool {
	return len(text) > 0 && (isAlphanumeric(text[len(text)-1]) || text[len(text)-1] == '_')
}

// firstChange is the index of the first change that passes an ordered test.
func (r *reading) firstChange(test func(change) bool) int {
	return sort.Search(len(r.changes), func(i int) bool { return test(r.changes[i]) })
}

// savedSpan gives the bytes that a meant span was saved as: whole escapes, and no style code at either end.
func (r *reading) savedSpan(meant Span) Span {
	start, end := int32(meant.Start), int32(meant.End)
	saved := meant
	if i := r.firstChange(func(c change) bool { return c.meantStart > start }); i > 0 {
		c := r.changes[i-1]
		saved.Start = int(c.savedEnd + start - c.meantEnd)
		if start < c.meantEnd {
			saved.Start = int(c.savedStart)
		}
	}
	if i := r.firstChange(func(c change) bool { return c.meantStart >= end }); i > 0 {
		c := r.changes[i-1]
		saved.End = int(c.savedEnd + max(0, end-c.meantEnd))
	}
	return saved
}

// meantSpan gives the characters that lie wholly in a saved span.
func (r *reading) meantSpan(saved Span) Span {
	start, end := int32(saved.Start), int32(saved.End)
	meant := saved
	if i := r.firstChange(func(c change) bool { return c.savedStart >= start }); i > 0 {
		c := r.changes[i-1]
		meant.Start = int(c.meantEnd + max(0, start-c.savedEnd))
	}
	if i := r.firstChange(func(c change) bool { return c.savedStart >= end }); i > 0 {
		c := r.changes[i-1]
		meant.End = int(c.meantEnd + end - c.savedEnd)
		if end < c.savedEnd {
			meant.End = int(c.meantStart)
		}
	}
	return meant
}

// escapeReach is how far along its line an escape can change what a rule makes of a text.
const escapeReach = 1024

// isNearEscape reports whether a meant span may read otherwise than it was saved.
func (r *reading) isNearEscape(meant Span) bool {
	isClose := func(start, end int) bool {
		return end <= start || end-start <= escapeReach && bytes.IndexByte(r.text[start:end], '\n') < 0
	}
	i := r.firstChange(func(c change) bool { return int(c.meantEnd) > meant.Start })
	if i < len(r.changes) && isClose(meant.End, int(r.changes[i].meantStart)) {
		return true
	}
	return i > 0 && isClose(int(r.changes[i-1].meantEnd), meant.Start)
}
