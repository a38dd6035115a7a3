package tmux

import (
	"fmt"
	"strings"
)

// command is one tmux command with its arguments, unquoted.
type command []string

// arguments writes commands for tmux's command line, where a word that ends in
// ";" would end its command.
func arguments(commands []command) []string {
	var args []string
	for i, c := range commands {
		if i > 0 {
			args = append(args, ";")
		}
		for _, word := range c {
			if start, ok := strings.CutSuffix(word, ";"); ok {
				word = start + `\;`
			}
			args = append(args, word)
		}
	}
	return args
}

// script writes commands in the language of tmux.conf, for if-shell and source-file.
func script(commands []command) string {
	var words []string
	for i, c := range commands {
		if i > 0 {
			words = append(words, ";")
		}
		for _, word := range c {
			words = append(words, quote(word))
		}
	}
	return strings.Join(words, " ")
}

// quote spells out in octal whatever tmux would expand, or drop after a line break.
func quote(word string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, c := range []byte(word) {
		unprintable := c < ' ' || c > '~'
		if unprintable || strings.IndexByte(`"\$~`, c) >= 0 {
			fmt.Fprintf(&b, `\%03o`, c)
		} else {
			b.WriteByte(c)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// literal keeps text from being read as a format, where #(...) runs a command.
// tmux takes a run of # before "[" for a style and copies it as it is, so an
// empty expansion goes between the two.
func literal(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "#", "##"), "#[", "##{l:}[")
}

func equals(format, value string) string { return "#{==:" + format + "," + value + "}" }

// all is a format that is true when each of conditions is.
func all(conditions []string) string {
	if len(conditions) == 1 {
		return conditions[0]
	}
	return "#{&&:" + conditions[0] + "," + all(conditions[1:]) + "}"
}
