package rewrite

import (
	"bufio"
	"strings"

	"devtool/redact/internal/match"
)

// keepEscapes keeps a placeholder from splitting a \u escape, or from taking the
// backslash that continues a line.
func keepEscapes(w match.Window, edits []edit) ([]edit, error) {
	return wholeEscapes(w.Data, w.Part, edits), nil
}

// countProperties counts as faults the keys of a Java properties file that hold
// a placeholder. Its colon ends the key, so all such keys would become one.
func countProperties(r *bufio.Reader) (keyCount, error) {
	const blanks = " \t\f"
	var counts keyCount
	var entry strings.Builder // the lines so far that end in a backslash
	endEntry := func() {
		if hasPlaceholderBefore(entry.String(), "=:"+blanks) {
			counts.faults++
		}
		entry.Reset()
	}
	err := eachLine(r, func(line string) {
		text := strings.TrimLeft(strings.TrimRight(line, "\r\n"), blanks)
		isComment := strings.HasPrefix(text, "#") || strings.HasPrefix(text, "!")
		if isComment && entry.Len() == 0 {
			return
		}
		backslashes := len(text) - len(strings.TrimRight(text, `\`))
		if backslashes%2 == 1 {
			entry.WriteString(strings.TrimSuffix(text, `\`))
			return
		}
		entry.WriteString(text)
		endEntry()
	})
	endEntry()
	return counts, err
}
