// Package patterns reads and extends a person's patterns file. The patterns
// are secrets themselves, so no message here quotes one.
package patterns

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/tailscale/hujson"

	"devtool/internal/errs"
	"devtool/internal/textfile"
	"devtool/redact/internal/match"
)

// file is a parsed patterns file.
type file struct {
	name  string
	text  []byte
	top   hujson.Value // has no Value when the file holds only comments
	rules []*match.Rule
}

const maxPatterns = 10000

const example = `the form is {"alias": "regular expression"}`

func parse(text []byte, name string) (f file, err error) {
	f = file{name: name, text: append(text[:len(text):len(text)], '\n')} // ends a last comment
	if line := tooDeep(f.text); line > 0 {
		return f, errs.Errorf("%s:%d: nested too deeply", name, line).WithHint(example)
	}
	if f.top, err = hujson.Parse(f.text); err != nil {
		if _, asEmpty := hujson.Parse(append(bytes.Clone(f.text), "{}"...)); asEmpty == nil {
			return file{name: name, text: f.text}, nil
		}
		return f, f.syntaxError(err)
	}
	object, ok := f.top.Value.(*hujson.Object)
	if !ok {
		return f, errs.Errorf("%s:%d: the file must hold one JSON object", name, f.line(f.top.StartOffset)).WithHint(example)
	}
	if len(object.Members) > maxPatterns {
		return f, errs.Errorf("%s has more than the limit of %d patterns", name, maxPatterns).WithHint("join patterns with |, under one alias")
	}
	lines := map[string]int{}
	for _, member := range object.Members {
		alias, line := member.Name.Value.(hujson.Literal).String(), f.line(member.Name.StartOffset)
		rule, err := ruleOf(alias, member.Value)
		if first, repeated := lines[alias]; repeated {
			err = errs.Errorf("line %d has this alias already", first).WithHint("rename one, or join the two patterns with |")
		}
		if err != nil {
			return f, fmt.Errorf("%s:%d: pattern %q: %w", name, line, alias, err)
		}
		lines[alias], f.rules = line, append(f.rules, rule)
	}
	return f, nil
}

func (f file) line(offset int) int { return 1 + bytes.Count(f.text[:offset], []byte("\n")) }

// tooDeep returns the line where brackets nest far beyond any use, or 0. It
// counts those in strings too, and only guards the parser's stack.
func tooDeep(text []byte) int {
	const limit = 10000
	depth := 0
	for i, b := range text {
		if b == '[' || b == '{' {
			depth++
		} else if (b == ']' || b == '}') && depth > 0 {
			depth--
		}
		if depth > limit {
			return file{text: text}.line(i)
		}
	}
	return 0
}

// syntaxError rewords the parser's error, which would quote the pattern.
func (f file) syntaxError(err error) error {
	line, column := 1, 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
	lines := strings.SplitAfter(strings.TrimRight(string(f.text), "\n"), "\n")
	line = min(line, len(lines))
	place := fmt.Sprintf("%s:%d", f.name, line)
	alias := ""
	for _, key := range regexp.MustCompile(`"([^"\\\n]+)"\s*:`).FindAllStringSubmatch(strings.Join(lines[:line], ""), -1) {
		if !isOption(key[1]) {
			alias = key[1]
		}
	}
	if alias != "" {
		place += fmt.Sprintf(": pattern %q", alias)
	}
	switch message, pasted := err.Error(), textfile.PasteHint(f.text, line); {
	case strings.Contains(message, `invalid literal: "`) && strings.Contains(message, `\`):
		return errs.Errorf("%s: a backslash is not followed by a JSON escape", place).
			WithHint(`JSON needs each backslash doubled: "\\d{3}", not "\d{3}"`)
	case pasted != "":
		return errs.Errorf("%s: not valid JSON", place).WithHint("%s", pasted)
	case strings.Contains(message, "unexpected EOF"):
		return errs.Errorf("%s: the file ends too soon", place).WithHint("look for a missing quote or closing }")
	}
	return errs.Errorf("%s: not valid JSON at column %d", place, column).
		WithHint("look for a missing comma or double quote here or on the line before; " + example)
}
