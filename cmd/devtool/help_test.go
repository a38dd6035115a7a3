package main

import (
	"strings"
	"testing"
	"unicode/utf8"

	"devtool/internal/cmdline"
)

func TestEveryHelpHasAnExampleAndFitsATerminal(t *testing.T) {
	rootCommand().Walk(func(name string, command *cmdline.Command) {
		help := command.Help(name)
		if _, shown, _ := strings.Cut(help, "Examples:\n"); !strings.Contains(shown, name) {
			t.Errorf("the help of %q has no example of it", name)
		}
		for line := range strings.SplitSeq(help, "\n") {
			if utf8.RuneCountInString(line) > cmdline.HelpWidth {
				t.Errorf("the help of %q has a line that is too long: %s", name, line)
			}
		}
	})
}
