package cmdline

import (
	"slices"
	"strings"

	"devtool/internal/errs"
)

// CalledAs is the command as it was typed, such as "devtool pane send" or "term send".
func (l *Line) CalledAs() string { return strings.Join(l.Names, " ") }

// UsageError makes an error whose hint leads to the command's help.
func (l *Line) UsageError(format string, args ...any) *errs.Error {
	return errs.Errorf(format, args...).WithHint("see `%s --help`", l.CalledAs())
}

// Arg is the positional at i, or "" when there are fewer.
func (l *Line) Arg(i int) string {
	if i >= len(l.Args) {
		return ""
	}
	return l.Args[i]
}

// AnyNumber is WantArgs' upper limit for a command that has none.
const AnyNumber = -1

// WantArgs checks the number of positionals.
func (l *Line) WantArgs(least, most int) error {
	usage := strings.TrimSpace(l.CalledAs() + " " + l.Command.ArgsUsage)
	switch {
	case len(l.Args) < least:
		return l.UsageError("too few arguments for `%s`", usage)
	case len(l.Args) > most && most != AnyNumber:
		return l.UsageError("too many arguments for `%s`", usage)
	}
	return nil
}

// WantWhole refuses unquoted text, the positionals from first on, that may have
// lost words to our flags: without its -C, `git -C other reset` is another command.
func (l *Line) WantWhole(first int) error {
	text := l.Args[first:]
	unquoted := len(text) > 1 || len(l.Dirs) > 0 && !strings.Contains(text[0], " ")
	if !unquoted || l.lastFlag <= first {
		return nil
	}
	before := strings.Join(slices.Concat(l.Names, l.Args[:first]), " ")
	return errs.Errorf("a flag after %s could be part of the text or meant for `%s`", text[0], l.CalledAs()).
		WithHint("put the text last and after --, as in `%s -- %s ...`", before, text[0])
}
