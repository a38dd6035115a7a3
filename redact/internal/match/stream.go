package match

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"
)

// Limits on a text that is too large to hold.
const (
	// WindowSize is how much is searched at once.
	WindowSize = 4 << 20
	// Reach is how far past a window's edge a match is sure to be seen whole.
	Reach = 256 << 10
	// maxWindow is how far a window grows for one match that runs on and on.
	maxWindow = 128 << 20
)

// ErrMatchTooLong means that a match does not end within the largest window.
var ErrMatchTooLong = fmt.Errorf("a match is longer than %d MiB", maxWindow>>20)

// Window is one part of a text, with its matches. Data[Part.Start:Part.End] is
// the part itself, and the rest of Data is context. No match crosses its edges.
type Window struct {
	Data    []byte
	Part    Span
	Matches []Match
	// Placeholders are those that the text has already. They have no Rule.
	Placeholders []Match
	// Matched is all that any rule matched in Data, also what is exempt or outside Part.
	Matched []Span
	Last    bool
}

// Stream visits a text of any size part by part, in constant memory. size is a
// guess at its length. A Window is valid during the visit only.
func (s *Scanner) Stream(path string, r io.Reader, size int64, visit func(Window) error) error {
	return s.stream(path, r, int(min(size+1, WindowSize)), WindowSize, Reach, visit)
}

func (s *Scanner) stream(path string, r io.Reader, size, window, reach int, visit func(Window) error) error {
	data, from, line := s.buffer[:0], 0, 1
	for {
		data = slices.Grow(data, size-len(data))
		if cap(data) <= 2*window {
			s.buffer = data
		}
		n, err := fill(r, data[len(data):size])
		data = data[:len(data)+n]
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return err
		}
		cut := from
		if last || size >= window {
			s.search(path, data, from)
			cut = len(data)
			if !last {
				cut = s.cleanCut(len(data) - reach)
			}
		}
		if cut <= from && !last {
			if size >= maxWindow {
				return ErrMatchTooLong
			}
			size = min(2*size, maxWindow)
			continue
		}
		matched := s.matched()
		outside := func(m Match) bool { return m.Start < from || m.Start >= cut }
		matches := slices.DeleteFunc(s.resolve(), outside)
		placeholders := slices.DeleteFunc(s.placeholders, outside)
		numberLines(data, matches, from, line)
		numberLines(data, placeholders, from, line)
		if err := visit(Window{data, Span{from, cut}, matches, placeholders, matched, last}); err != nil || last {
			return err
		}
		line += bytes.Count(data[from:cut], []byte{'\n'})
		keep := max(0, cut-reach)
		data, from = data[:copy(data, data[keep:])], cut-keep
	}
}

// matched must come before resolve, which drops some.
func (s *Scanner) matched() (spans []Span) {
	for _, m := range s.text.matches {
		if !isMarker(m.Rule) {
			spans = append(spans, m.Span)
		}
	}
	return spans
}

// fill is io.ReadFull, except that it tells the text's end from a reader that was cut off.
func fill(r io.Reader, buffer []byte) (n int, err error) {
	for n < len(buffer) && err == nil {
		var more int
		more, err = r.Read(buffer[n:])
		n += more
	}
	return n, err
}

// cleanCut returns the last place, at or before cut, that is inside no match
// and no character. From there every pattern can start afresh.
func (s *Scanner) cleanCut(cut int) int {
	for back := 1; back < utf8.UTFMax && cut > 0 && !utf8.RuneStart(s.text.Data[cut]); back++ {
		cut--
	}
	for _, m := range s.text.matches {
		s.extents = append(s.extents, m.Span)
	}
	slices.SortFunc(s.extents, func(a, b Span) int { return b.End - a.End })
	for _, extent := range s.extents {
		if extent.End <= cut {
			break
		}
		cut = min(cut, extent.Start)
	}
	return cut
}
