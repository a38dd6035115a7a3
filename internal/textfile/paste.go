package textfile

import "strings"

// PasteHint says how to mend a line that does not parse, if it looks copied
// from a web page or a word processor. Otherwise it returns "".
func PasteHint(text []byte, line int) string {
	lines := strings.Split(string(text), "\n")
	if line < 1 || line > len(lines) {
		return ""
	}
	switch at := lines[line-1]; {
	case strings.HasPrefix(strings.TrimSpace(at), "```"):
		return "delete the ``` lines, which belong to Markdown"
	case strings.ContainsAny(at, "“”„"):
		return `write plain " in place of curly quotes`
	case strings.Contains(at, "\u00a0"):
		return "that line has a no-break space; type a plain one in its place"
	}
	return ""
}
