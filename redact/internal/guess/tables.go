package guess

import (
	"bytes"
	"path"
	"strings"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

// separatorIn gives what stands between the cells of a file's tables, or 0.
func separatorIn(file string) byte {
	switch strings.ToLower(path.Ext(file)) {
	case ".csv":
		return ','
	case ".tsv":
		return '\t'
	case ".md", ".markdown":
		return '|'
	}
	return 0
}

func mayHoldTable(file string) bool { return separatorIn(file) != 0 }

// column is one whose heading names a credential.
type column struct {
	index int
	name  []byte
	kind  naming.Kind
}

// findColumns finds the cells under a heading such as Password.
func findColumns(s search, _ match.Span) {
	separator := separatorIn(s.Path)
	isMarkdown := separator == '|'
	var columns []column
	inTable, previousEnd := false, 0
	for line := range ascii.Lines(s.Data, 0, match.Reach) {
		followsEmptyLine := bytes.Count(s.Data[previousEnd:line.Start], []byte("\n")) > 1
		if isMarkdown && followsEmptyLine {
			inTable = false
		}
		previousEnd = line.End()
		switch {
		case isMarkdown && line.Text[0] != '|':
			inTable = false
		case !inTable:
			inTable = true
			columns = s.credentialColumns(cells(line, separator))
		case columns != nil:
			s.reportCells(cells(line, separator), columns)
		case !isMarkdown:
			return
		}
	}
}

func (s search) credentialColumns(headings []match.Span) (columns []column) {
	const longestHeading = 30 // a longer cell is a sentence
	for i, heading := range headings {
		kind := naming.Of(s.Bytes(heading))
		if kind.IsCredential() && heading.Len() <= longestHeading {
			columns = append(columns, column{i, s.Bytes(heading), kind})
		}
	}
	return columns
}

func (s search) reportCells(row []match.Span, columns []column) {
	for _, column := range columns {
		if column.index >= len(row) {
			return
		}
		c := candidate{span: row[column.index], name: column.name, kind: column.kind, value: s.Bytes(row[column.index])}
		if c.looksReal() && !literal.IsStandIn(c.value) {
			s.report(c)
		}
	}
}

// cells splits a row, and takes the blanks and quotes off each cell.
func cells(row ascii.Line, separator byte) (all []match.Span) {
	const wrapping = " \"`"
	start, quoted := 0, false
	for i := 0; i <= len(row.Text); i++ {
		if ascii.ByteAt(row.Text, i) == '"' && separator != '|' {
			quoted = !quoted
		}
		if i < len(row.Text) && (quoted || row.Text[i] != separator) {
			continue
		}
		cell := bytes.TrimLeft(row.Text[start:i], wrapping)
		cellStart := row.Start + i - len(cell)
		all = append(all, match.Span{Start: cellStart, End: cellStart + len(bytes.TrimRight(cell, wrapping))})
		start = i + 1
	}
	return all
}
