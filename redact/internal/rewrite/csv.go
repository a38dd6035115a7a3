package rewrite

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"

	"devtool/redact/internal/match"
)

// countTable gives the number of cells as the structure, and counts the column
// names that repeat and the rows whose quotes are wrong.
func countTable(r *bufio.Reader, k kind) (keyCount, error) {
	table := csv.NewReader(r)
	table.FieldsPerRecord = -1
	table.Comma = '\t'
	if k == csvFile {
		table.Comma = separatorOf(r)
	}
	var counts keyCount
	var header, firstRow []string
	for {
		row, err := table.Read()
		_, malformed := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, io.EOF):
			counts.repeats = repeatedColumns(header, firstRow)
			return counts, nil
		case malformed:
			counts.faults++
			table.LazyQuotes = true // its writer does not quote strictly, so read on as it meant
		case err != nil:
			return keyCount{}, err
		}
		counts.structure += len(row)
		if header == nil {
			header = row
		} else if firstRow == nil {
			firstRow = row
		}
	}
}

// separatorOf picks the usual separator that the first line has most of.
func separatorOf(r *bufio.Reader) rune {
	head, _ := r.Peek(r.Size()) // a short file is no error, and a failing reader fails again
	line, _, _ := bytes.Cut(head, []byte("\n"))
	counts := map[rune]int{}
	quoted := false
	for _, b := range line {
		if b == '"' {
			quoted = !quoted
		}
		if !quoted {
			counts[rune(b)]++
		}
	}
	best := ','
	for _, separator := range ";\t|" {
		if counts[separator] > counts[best] {
			best = separator
		}
	}
	return best
}

// repeatedColumns passes over a placeholder that has the same one below it:
// that is data, in a table with no header.
func repeatedColumns(header, firstRow []string) (repeats int) {
	seen := map[string]bool{}
	for column, name := range header {
		sameBelow := column < len(firstRow) && firstRow[column] == name
		if sameBelow && len(match.FindPlaceholders([]byte(name))) > 0 {
			continue
		}
		if seen[name] {
			repeats++
		}
		seen[name] = true
	}
	return repeats
}
