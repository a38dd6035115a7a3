package main

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/pane"
	"devtool/internal/words"
)

const targetHelp = `A TARGET is matched exactly, in this order:
  %17          a pane by id
  bd-42:1      a worker's split (:0 is its primary pane)
  bd-42        a worker's primary pane
  genie:OMNI   a session's window, by name or index
  genie        a session's active pane

`

func paneCommands() []*cmdline.Command {
	return []*cmdline.Command{{
		Name:    "pane",
		Aliases: []string{"term"},
		Usage:   "Drive workers in tmux panes by name",
		Description: targetHelp + cmdline.Examples(
			"devtool pane spawn bd-42 -- claude", `devtool pane send bd-42 "run the tests"`, "devtool pane read bd-42 -n 20"),
		Subcommands: []*cmdline.Command{
			paneSpawnCommand(), paneRegisterCommand(), paneWorkersCommand(), paneKillCommand(), paneResolveCommand(),
			paneSendCommand(), paneReadCommand(), paneExecCommand(), paneSplitCommand(), paneOrcCommand(),
		},
	}}
}

// paneFlags are a pane command's own flags, and the one that all have.
func paneFlags(own ...cli.Flag) []cli.Flag {
	return append(own, &cli.StringFlag{Name: "socket", Usage: "the tmux server's `SOCKET`, as a path or a name; a worker remembers its own"})
}

// targetFlags are paneFlags for a command that takes a target.
func targetFlags(own ...cli.Flag) []cli.Flag {
	return paneFlags(append(own, &cli.StringFlag{Name: "pane", Hidden: true})...)
}

func timeoutFlag(usage string) cli.Flag {
	return &cli.UintFlag{Name: "timeout", Aliases: []string{"t"}, Value: 120000, Usage: usage + "; 0 for no limit"}
}

func (c *call) timeout() time.Duration {
	return time.Duration(min(c.flag.Uint64("timeout"), 1<<40)) * time.Millisecond
}

// paneAction is action for a command whose refusals are whole sentences.
func paneAction(least, most int, run func(context.Context, *call) error) cmdline.Action {
	return action(0, cmdline.AnyNumber, func(ctx context.Context, c *call) (err error) {
		if c.flag.IsSet("pane") {
			err = c.applyPaneFlag(ctx, least)
		}
		if err = cmp.Or(err, c.WantArgs(least, most)); err == nil {
			err = run(ctx, c)
		}
		if refusal, ok := errors.AsType[*errs.Error](err); ok && pane.IsRefusal(err) {
			c.Err.Printf("❌ %s\n", words.Safe(strings.TrimSpace(err.Error()+" "+errs.Hint(err))))
			return errs.Exit(refusal.Code)
		}
		return err
	})
}

// paneDone reports a success, and names its target.
func (c *call) paneDone(what string, target *pane.Target) {
	c.Out.Printf("✅ %s %s\n", what, words.Safe(target.String()))
}

// untilInterrupted is the result of a command that streams until Ctrl-C.
func untilInterrupted(err error) error {
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}
