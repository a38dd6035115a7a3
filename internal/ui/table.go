package ui

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// minColumn is the narrowest that a column is squeezed to fit a terminal.
const minColumn = 12

// Table prints aligned columns, the first row being the header. Cells are made
// Safe. On a terminal the widest columns are shortened until the table fits.
func (s *Stream) Table(rows [][]string) {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], columns(Safe(cell)))
		}
	}
	squeeze(widths, s.Width())
	var out strings.Builder
	for n, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			cell = Truncate(Safe(cell), widths[i])
			line.WriteString(cell + strings.Repeat(" ", widths[i]-columns(cell)+2))
		}
		text := strings.TrimRight(line.String(), " ")
		if n == 0 {
			text = s.Paint(Bold, text)
		}
		out.WriteString(text + "\n")
	}
	s.Printf("%s", out.String())
}

func squeeze(widths []int, limit int) {
	total := 2 * (len(widths) - 1)
	for _, w := range widths {
		total += w
	}
	for ; limit > 0 && total > limit && slices.Max(widths) > minColumn; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
}

// Truncate shortens text to at most limit terminal columns, ending it with "…".
func Truncate(text string, limit int) string {
	if columns(text) <= limit {
		return text
	}
	used := 0
	for i, r := range text {
		if used += runeColumns(r); used >= limit {
			return text[:i] + "…"
		}
	}
	return text
}

func columns(text string) int {
	n := 0
	for _, r := range text {
		n += runeColumns(r)
	}
	return n
}

func runeColumns(r rune) int {
	if unicode.In(r, unicode.Mn, unicode.Cf) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}
