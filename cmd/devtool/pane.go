package main

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/pane"
	"devtool/internal/ui"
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
			paneSendCommand(), paneReadCommand(), paneExecCommand(), paneSplitCommand(), paneWaitCommand(), paneFocusCommand(),
			paneOrcCommand(),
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

// defaultTimeout is how long exec and orc send wait.
const defaultTimeout = "2m"

func timeoutFlag(usage, fallback string) cli.Flag {
	return &cli.StringFlag{Name: "timeout", Aliases: []string{"t"}, Value: fallback, Usage: usage + ", such as 10m or a number of milliseconds; 0 for no limit"}
}

// maxTimeoutMS is decades, and keeps a huge --timeout from overflowing a Duration.
const maxTimeoutMS = 1 << 40

// timeoutOf reads timeoutFlag.
func timeoutOf(c *call) (time.Duration, error) {
	text := c.flag.String("timeout")
	if ms, err := strconv.ParseUint(text, 0, 64); err == nil {
		return time.Duration(min(ms, maxTimeoutMS)) * time.Millisecond, nil
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout < 0 {
		return 0, c.UsageError("--timeout takes a time such as 90s or 10m, or a number of milliseconds, not %q", text)
	}
	return timeout, nil
}

// paneAction is action for a command that takes --pane, and whose refusals are whole sentences.
func paneAction(least, most int, run func(context.Context, *call) error) cmdline.Action {
	checkAndRun := func(ctx context.Context, c *call) error {
		if c.flag.IsSet("pane") {
			if err := applyPaneFlag(ctx, c, least); err != nil {
				return err
			}
		}
		if err := c.WantArgs(least, most); err != nil {
			return err
		}
		return run(ctx, c)
	}
	return action(0, cmdline.AnyNumber, func(ctx context.Context, c *call) error {
		err := checkAndRun(ctx, c)
		refusal, ok := errors.AsType[*errs.Error](err)
		if !ok || !pane.IsRefusal(err) {
			return err
		}
		c.Err.Printf("❌ %s\n", words.Safe(strings.TrimSpace(err.Error()+" "+errs.Hint(err))))
		if _, answered := errors.AsType[answeredError](err); c.flag.Bool("json") && !answered {
			_ = ui.WriteJSON(c.Out, refusalJSON{newErrorJSON(err)}) // the stream keeps its failure
		}
		return errs.Exit(refusal.Code)
	})
}

// answeredError is a refusal that the command has put in its own JSON already.
type answeredError struct{ error }

func (e answeredError) Unwrap() error { return e.error }

type refusalJSON struct {
	Error *errorJSON `json:"error,omitempty"`
}

type errorJSON struct {
	Reason  string `json:"reason"`
	Message string `json:"message"`
	Hint    string `json:"hint"`
}

// newErrorJSON gives nil for what is no refusal.
func newErrorJSON(err error) *errorJSON {
	reason, ok := errors.AsType[pane.Reason](err)
	if !ok {
		return nil
	}
	return &errorJSON{reason.Code(), err.Error(), errs.Hint(err)}
}

// reportDone is printDone for a command that has --json.
func reportDone(c *call, what string, target *pane.Target) error {
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, newTargetJSON(target))
	}
	printDone(c.Out, what, target)
	return nil
}

// printDone reports a success, and names its target.
func printDone(out *ui.Stream, what string, target *pane.Target) {
	out.Printf("✅ %s %s\n", what, words.Safe(target.String()))
}

// untilInterrupted is the result of a command that streams until Ctrl-C.
func untilInterrupted(err error) error {
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// paneOptions reads --socket, if the command has that flag, and the name by which `pane` was called.
func paneOptions(c *call) app.PaneOptions {
	options := app.PaneOptions{Socket: c.flag.String("socket")}
	last := slices.IndexFunc(c.Names, func(name string) bool { return name == "pane" || name == "term" })
	if last >= 0 {
		options.CalledAs = strings.Join(c.Names[:last+1], " ")
	}
	return options
}
