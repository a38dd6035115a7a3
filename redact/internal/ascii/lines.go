package ascii

import (
	"bytes"
	"iter"
)

// Line is one line of a text, without its line end and the blanks around it.
type Line struct {
	Text   []byte
	Start  int // of Text, in the whole text
	Indent int
}

// End is where Text ends in the whole text.
func (l Line) End() int { return l.Start + len(l.Text) }

// Lines yields the lines of data[from:to] that are not empty. to may be past the end.
func Lines(data []byte, from, to int) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		start := from
		for whole := range bytes.Lines(data[from:min(to, len(data))]) {
			indent := Blank.Skip(whole, 0, len(whole))
			line := Line{Text: bytes.TrimRight(whole[indent:], " \t\r\n"), Start: start + indent, Indent: indent}
			if len(line.Text) > 0 && !yield(line) {
				return
			}
			start += len(whole)
		}
	}
}

// IndentAt is the indent of the line that a place is on.
func IndentAt(data []byte, at int) int {
	line := LineBefore(data, at)
	return Blank.Skip(line, 0, len(line))
}
