// Package cmdline adds to urfave/cli what it lacks: flags in any order, help that
// fits a terminal, completion that runs nothing, and a man page. urfave/cli reads
// the flags of the one command that was chosen.
package cmdline

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// Command is a command, or a group of them.
type Command struct {
	Name        string
	Aliases     []string
	Usage       string // one line, without a full stop
	ArgsUsage   string // the positionals, as help shows them
	Description string // ends with Examples
	Hidden      bool
	// YieldsWhenBare marks a command whose name was once free for its parent's positional.
	// A line that gives it no positional, and only flags of the parent's, is still the parent's.
	YieldsWhenBare bool

	// Args completes each positional in turn. With RepeatsLast, its last serves all that follow.
	Args        []Values
	RepeatsLast bool

	Flags       []cli.Flag
	Subcommands []*Command
	Action      Action // nil for a group
}

// Action does a command's work.
type Action func(ctx context.Context, line *Line, flags *cli.Context) error

// Examples ends a command's Description.
func Examples(lines ...string) string { return "Examples:\n  " + strings.Join(lines, "\n  ") }

// Names gives the name and the aliases.
func (c *Command) Names() []string { return append([]string{c.Name}, c.Aliases...) }

// Command finds a subcommand by any of its names, or gives nil.
func (c *Command) Command(name string) *Command {
	for _, sub := range c.Subcommands {
		if slices.Contains(sub.Names(), name) {
			return sub
		}
	}
	return nil
}

// Flag finds one of the command's own flags by any of its names, or gives nil.
func (c *Command) Flag(name string) cli.Flag {
	for _, flag := range c.Flags {
		if slices.Contains(flag.Names(), name) {
			return flag
		}
	}
	return nil
}

// VisibleCommands leaves out the hidden ones.
func (c *Command) VisibleCommands() []*Command {
	return slices.DeleteFunc(slices.Clone(c.Subcommands), func(sub *Command) bool { return sub.Hidden })
}

// VisibleFlags leaves out the hidden ones.
func (c *Command) VisibleFlags() []cli.Flag {
	return slices.DeleteFunc(slices.Clone(c.Flags), func(flag cli.Flag) bool {
		visible, ok := flag.(cli.VisibleFlag)
		return !ok || !visible.IsVisible()
	})
}

// Walk visits the command and each visible one below it, with its full name.
func (c *Command) Walk(visit func(name string, command *Command)) { c.walk(c.Name, visit) }

func (c *Command) walk(name string, visit func(string, *Command)) {
	visit(name, c)
	for _, sub := range c.VisibleCommands() {
		sub.walk(name+" "+sub.Name, visit)
	}
}

// Run has urfave/cli read the line's flags, and calls its command's Action. It
// sees no positional, since it would take "help" or "h" among them for a request.
func (l *Line) Run(ctx context.Context) error {
	app := &cli.App{
		Name: l.Command.Name, Flags: l.Command.Flags,
		Action:   func(flags *cli.Context) error { return l.Command.Action(flags.Context, l, flags) },
		HideHelp: true, HideVersion: true, DisableSliceFlagSeparator: true,
		Writer: io.Discard, ErrWriter: io.Discard,
		OnUsageError:   func(_ *cli.Context, err error, _ bool) error { return l.UsageError("%v", err) },
		ExitErrHandler: func(*cli.Context, error) {}, // the caller chooses the status
	}
	return app.RunContext(ctx, append([]string{l.Command.Name}, l.Flags...))
}
