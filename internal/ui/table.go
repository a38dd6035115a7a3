package ui

import (
	"slices"
	"strings"

	"devtool/internal/words"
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
			widths[i] = max(widths[i], words.Columns(words.Safe(cell)))
		}
	}
	squeeze(widths, s.Width())
	var out strings.Builder
	for n, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			cell = words.Truncate(words.Safe(cell), widths[i])
			line.WriteString(cell + strings.Repeat(" ", widths[i]-words.Columns(cell)+2))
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
