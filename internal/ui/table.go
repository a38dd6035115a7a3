package ui

import (
	"slices"
	"strings"

	"devtool/internal/words"
)

const (
	// minColumn is the narrowest that a column is squeezed to fit a terminal.
	minColumn = 12
	columnGap = 2
)

// Fit says, by their headers, how columns give way on a narrow terminal.
type Fit struct {
	Optional []string // left out, in this order, before anything is cut
	Whole    []string // never cut
}

// Table prints aligned columns, the first row being the header. Cells are made
// Safe. On a terminal the widest columns are shortened until the table fits.
func (s *Stream) Table(rows [][]string) { s.FittedTable(rows, Fit{}) }

// FittedTable is Table for columns that are not all worth the same.
func (s *Stream) FittedTable(rows [][]string, fit Fit) {
	var out strings.Builder
	for n, line := range layOut(rows, fit, s.Width()) {
		if n == 0 {
			line = s.Paint(Bold, line)
		}
		out.WriteString(line + "\n")
	}
	s.Printf("%s", out.String())
}

type column struct {
	index  int
	header string
	width  int
}

// layOut gives the table's lines for a terminal of limit columns, or of any width for 0.
func layOut(rows [][]string, fit Fit, limit int) (lines []string) {
	columns := measure(rows)
	if limit > 0 {
		columns = squeeze(columns, fit, limit)
	}
	for _, row := range rows {
		var line strings.Builder
		for _, c := range columns {
			if c.index < len(row) {
				cell := words.Truncate(words.Safe(row[c.index]), c.width)
				line.WriteString(cell + strings.Repeat(" ", c.width-words.Columns(cell)+columnGap))
			}
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return lines
}

func measure(rows [][]string) (columns []column) {
	for _, row := range rows {
		for i, cell := range row {
			if i == len(columns) {
				columns = append(columns, column{index: i, header: strings.TrimSpace(cell)})
			}
			columns[i].width = max(columns[i].width, words.Columns(words.Safe(cell)))
		}
	}
	return columns
}

func totalWidth(columns []column) int {
	total := columnGap * (len(columns) - 1)
	for _, c := range columns {
		total += c.width
	}
	return total
}

func squeeze(columns []column, fit Fit, limit int) []column {
	for _, header := range fit.Optional {
		if totalWidth(columns) > limit {
			columns = slices.DeleteFunc(columns, func(c column) bool { return c.header == header })
		}
	}
	for totalWidth(columns) > limit {
		widest := &column{width: minColumn}
		for i, c := range columns {
			if c.width > widest.width && !slices.Contains(fit.Whole, c.header) {
				widest = &columns[i]
			}
		}
		if widest.width == minColumn {
			break
		}
		widest.width--
	}
	return columns
}
