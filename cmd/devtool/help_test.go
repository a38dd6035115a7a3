package main

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/urfave/cli/v2"

	"devtool/internal/ui"
)

func TestEveryHelpHasAnExampleAndFitsATerminal(t *testing.T) {
	eachCommand("devtool", rootCommand(), func(name string, command *cli.Command) {
		var help strings.Builder
		printHelp(ui.NewStream(&help), name, command)
		if _, shown, _ := strings.Cut(help.String(), "Examples:\n"); !strings.Contains(shown, name) {
			t.Errorf("the help of %q has no example of it", name)
		}
		for line := range strings.SplitSeq(help.String(), "\n") {
			if utf8.RuneCountInString(line) > helpWidth {
				t.Errorf("the help of %q has a line that is too long: %s", name, line)
			}
		}
	})
}
