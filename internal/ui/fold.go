package ui

import "strings"

// Fold makes text Safe and, on a terminal, breaks it between words. The text
// is to start at column indent, as each further line then does.
func (s *Stream) Fold(text string, indent int) string {
	var folded strings.Builder
	column, width := indent, s.Width()
	for i, word := range strings.Fields(text) {
		if word = Safe(word); i > 0 && width > 0 && column+1+columns(word) > width {
			folded.WriteString("\n" + strings.Repeat(" ", indent))
			column = indent
		} else if i > 0 {
			word = " " + word
		}
		folded.WriteString(word)
		column += columns(word)
	}
	return folded.String()
}
