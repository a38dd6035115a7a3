package rewrite

import (
	"bytes"

	"devtool/redact/internal/match"
)

// parseDotenv never fails, as readers of .env files differ in what they pass
// over. Its shape is the number of well-formed assignments.
func parseDotenv(text []byte) (o outline, _ error) {
	for at := 0; at < len(text); at = lineEnd(text, at) + 1 {
		name, rest, assigns := bytes.Cut(text[at:lineEnd(text, at)], []byte("="))
		if !assigns || !isVariableName(bytes.TrimPrefix(bytes.TrimSpace(name), []byte("export "))) {
			continue
		}
		value := bytes.TrimLeft(rest, " \t")
		at += len(name) + len("=") + len(rest) - len(value)
		if len(value) > 0 && bytes.IndexByte([]byte("\"'`"), value[0]) >= 0 {
			if end := closingQuote(text, at); end > 0 {
				at = end
				o.shape++
			}
			continue
		}
		for _, comment := range []string{" #", "\t#"} {
			rest, _, _ = bytes.Cut(rest, []byte(comment))
		}
		o.bare = append(o.bare, match.Span{Start: at, End: at + len(bytes.TrimSpace(rest))})
		o.shape++
	}
	return o, nil
}

func lineEnd(text []byte, at int) int {
	if i := bytes.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i
	}
	return len(text)
}

func isVariableName(name []byte) bool {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-"
	name = bytes.TrimSpace(name)
	return len(name) > 0 && len(bytes.Trim(name, letters)) == 0
}

// closingQuote finds the partner of the quote at open, on any line, or gives 0.
func closingQuote(text []byte, open int) int {
	for at := open + 1; at < len(text); at++ {
		if text[at] == text[open] {
			return at
		}
		if text[at] == '\\' && text[open] == '"' {
			at++
		}
	}
	return 0
}
