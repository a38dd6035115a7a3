package guard

import (
	"path"
	"slices"
	"strings"
)

// command is a program and its arguments, without the programs that only start it.
type command struct {
	name        string
	args        []string
	assignments []string // that env was given
}

// wrappers run the rest of their arguments. Each has the flags that take a value.
var wrappers = map[string]string{
	"env": "-u -C --unset --chdir", "sudo": "-u -g -D -h -p", "doas": "-u", "command": "", "builtin": "", "exec": "-a",
	"time": "-f -o", "nohup": "", "nice": "-n", "stdbuf": "-i -o -e", "timeout": "-s -k", "npx": "", "xargs": "-I -n -P -d -L",
}

func unwrap(words []string) (c command) {
	for len(words) > 0 {
		c.name, c.args = strings.TrimSuffix(path.Base(words[0]), ".exe"), words[1:]
		valueFlags, wraps := wrappers[c.name]
		if !wraps {
			break
		}
		words = skipFlags(c.args, strings.Fields(valueFlags))
		for len(words) > 0 && strings.Contains(words[0], "=") {
			c.assignments = append(c.assignments, words[0])
			words = words[1:]
		}
		if c.name == "timeout" && len(words) > 0 {
			words = words[1:] // how long
		}
	}
	return c
}

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

// skipFlags gives the words from the first operand on.
func skipFlags(words, valueFlags []string) []string {
	for len(words) > 0 && isFlag(words[0]) {
		if slices.Contains(valueFlags, words[0]) && len(words) > 1 {
			words = words[1:]
		}
		words = words[1:]
	}
	return words
}

// parse sorts the arguments. A run of short flags is taken apart, up to one that takes a value.
func (c command) parse(valueFlags []string) (flags, operands []string) {
	for i := 0; i < len(c.args); i++ {
		word := c.args[i]
		switch {
		case word == "--":
			return flags, append(operands, c.args[i+1:]...)
		case !isFlag(word):
			operands = append(operands, word)
		case strings.HasPrefix(word, "--"):
			name, _, hasValue := strings.Cut(word, "=")
			flags = append(flags, name)
			if !hasValue && slices.Contains(valueFlags, name) {
				i++
			}
		default:
			short, valueFollows := splitShortFlags(word, valueFlags)
			flags = append(flags, short...)
			if valueFollows {
				i++
			}
		}
	}
	return flags, operands
}

// splitShortFlags reads "-am" as -a and -m. A value flag written as "-u?" takes only a value that is joined to it.
func splitShortFlags(word string, valueFlags []string) (flags []string, valueFollows bool) {
	for i, letter := range word[1:] {
		flag := "-" + string(letter)
		flags = append(flags, flag)
		if slices.Contains(valueFlags, flag+"?") {
			break
		}
		if slices.Contains(valueFlags, flag) {
			return flags, i == len(word)-2
		}
	}
	return flags, false
}

func (c command) operands(valueFlags []string) []string {
	_, operands := c.parse(valueFlags)
	return operands
}

// script is the shell text that the command runs, if it is a shell or eval.
func (c command) script() (string, bool) {
	if c.name == "eval" {
		return strings.Join(c.args, " "), true
	}
	flags, operands := c.parse([]string{"-o"})
	if !isOneOf(c.name, "sh bash zsh dash ksh") || !slices.Contains(flags, "-c") || len(operands) == 0 {
		return "", false
	}
	return operands[0], true
}

func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

func hasAny(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return isOneOf(word, list) })
}
