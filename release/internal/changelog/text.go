package changelog

import (
	"slices"
	"strings"
)

// Text is an entry as it was written, without its heading, and with the link definitions that it uses.
func (c Changelog) Text(entry Entry) string {
	heading := c.lines[entry.Line-1]
	first := entry.Line
	if heading.underlined {
		first++
	}
	end := first
	for i := first; i < len(c.lines) && !heading.endsAt(c.lines[i]); i++ {
		if c.lines[i].content { // what follows the last of these leads in the next entry
			end = i + 1
		}
	}
	text := strings.Trim(strings.Join(c.raw[first:end], "\n"), "\n") + "\n"
	var definitions []string
	for _, line := range slices.Concat(c.raw[:first], c.raw[end:]) {
		label, _, isDefinition := strings.Cut(line, "]:")
		if isDefinition && strings.HasPrefix(label, "[") && strings.Contains(strings.ToLower(text), strings.ToLower(label)+"]") {
			definitions = append(definitions, line)
		}
	}
	if definitions != nil {
		text += "\n" + strings.Join(definitions, "\n") + "\n"
	}
	return text
}
