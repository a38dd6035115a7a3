package main

import (
	"context"
	"os"

	"github.com/urfave/cli/v2"

	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/ui"
)

// call is one run of a command: what was typed, where to print, and the app that does the work.
type call struct {
	*ui.Terminal
	*cmdline.Line
	flag *cli.Context
	app  *app.App
}

type terminalKey struct{}

// action makes a command's Action from a function that takes between least
// and most positionals.
func action(least, most int, run func(context.Context, *call) error) cmdline.Action {
	return func(ctx context.Context, line *cmdline.Line, flags *cli.Context) error {
		if err := line.WantArgs(least, most); err != nil {
			return err
		}
		terminal := ctx.Value(terminalKey{}).(*ui.Terminal)
		return run(ctx, &call{Terminal: terminal, Line: line, flag: flags, app: openApp(terminal)})
	}
}

// openApp opens the app in the current folder, on a terminal.
func openApp(terminal *ui.Terminal) *app.App {
	dir, err := os.Getwd()
	if err != nil {
		dir = "." // it has been deleted, which many commands do not mind
	}
	options := app.Options{Dir: dir, Events: events{terminal}}
	if terminal.Interactive() {
		options.Confirm = func(ctx context.Context, question string) (bool, error) {
			return terminal.Confirm(ctx, question, "--yes")
		}
	}
	return app.Open(options)
}

func jsonFlag() cli.Flag { return &cli.BoolFlag{Name: "json", Usage: "print JSON"} }

func yesFlag() cli.Flag {
	return &cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "do not ask"}
}

// confirm asks the question unless --yes was given. A no ends the command with status 1.
func (c *call) confirm(ctx context.Context, question string) error {
	if c.flag.Bool("yes") {
		return nil
	}
	yes, err := c.Confirm(ctx, question, "--yes")
	if err == nil && !yes {
		c.Err.Printf("Nothing was changed.\n")
		return errs.Exit(errs.ExitRefused)
	}
	return err
}
