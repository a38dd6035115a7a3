package ui

import (
	"math"
	"strings"

	"devtool/internal/words"
)

// Fold makes text safe and, on a terminal, breaks it between words. The text
// is to start at column indent, as each further line then does.
func (s *Stream) Fold(text string, indent int) string {
	fields := strings.Fields(text)
	for i, field := range fields {
		fields[i] = words.Safe(field)
	}
	limit := math.MaxInt
	if s.Width() > 0 {
		limit = s.Width() - indent
	}
	return strings.Join(words.Wrap(strings.Join(fields, " "), limit), "\n"+strings.Repeat(" ", indent))
}
