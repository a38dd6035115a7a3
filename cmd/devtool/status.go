package main

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/status"
	"devtool/internal/ui"
)

const (
	watchInterval           = 2 * time.Second
	watchIntervalWithGitHub = time.Minute // three requests a branch must stay within its hourly limit
)

func statusCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "status",
		Usage: "Show each worktree, its worker and agent, and who is waiting",
		Description: "Commits ahead (+) and behind (-) count from the default branch as last fetched.\n\n" +
			cmdline.Examples("devtool status", "devtool status --all --watch", "devtool status --json"),
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "all", Aliases: []string{"a"}, Usage: "show every repository that has a worktree, worker or session; works in any folder"},
			&cli.BoolFlag{Name: "watch", Aliases: []string{"w"}, Usage: "show it again on each change, until Ctrl-C; JSON is then one line each"},
			pullRequestsFlag(), jsonFlag(),
		},
		Action: action(0, 0, showStatus),
	}
}

func readStatus(ctx context.Context, c *call) (report status.Report, gaps []string, err error) {
	if c.flag.Bool("all") {
		return c.app.StatusOfAll(ctx, c.flag.Bool("pr"))
	}
	return c.app.Status(ctx, c.flag.Bool("pr"))
}

func showStatus(ctx context.Context, c *call) error {
	if c.flag.Bool("watch") {
		return untilInterrupted(watchStatus(ctx, c))
	}
	report, gaps, err := readStatus(ctx, c)
	if err != nil {
		return err
	}
	if c.flag.Bool("json") {
		err = ui.WriteJSON(c.Out, report)
	} else {
		printStatus(c, report)
	}
	for _, gap := range gaps {
		c.Warnf("%s", gap)
	}
	if err == nil && gaps != nil {
		return errs.Exit(errs.ExitFailed)
	}
	return err
}

func watchStatus(ctx context.Context, c *call) error {
	shown := "" // all that the last drawing depended on
	interval := watchInterval
	if c.flag.Bool("pr") {
		interval = watchIntervalWithGitHub
	}
	for c.Out.Failure() == nil {
		first := shown == ""
		report, gaps, err := readStatus(ctx, c)
		if ctx.Err() != nil || err != nil && first {
			return err
		}
		if err != nil { // such as a worktree that was being removed just then
			gaps = []string{err.Error()}
		}
		line, _ := json.Marshal(report) // plain data
		current := fmt.Sprint(string(line), gaps, c.Out.Width())
		if c.Out.IsTerminal() && !c.flag.Bool("json") {
			for _, wait := range report.Waiting {
				current += waitText(wait) // which says for how long
			}
		}
		if current != shown {
			switch {
			case report.Worktrees == nil: // nothing could be read
			case c.flag.Bool("json"):
				c.Out.Printf("%s\n", line)
			default:
				redrawStatus(c, report, first)
			}
			for _, gap := range gaps {
				c.Warnf("%s", gap)
			}
			shown = current
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(interval):
		}
		c.app.ForgetConfig() // the settings may have changed too
	}
	return nil
}

func redrawStatus(c *call, report status.Report, first bool) {
	const clearScreen = "\x1b[H\x1b[2J"
	if c.Out.IsTerminal() {
		c.Out.Printf(clearScreen)
	} else if !first {
		c.Out.Printf("\n")
	}
	printStatus(c, report)
}
