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

const watchInterval = 2 * time.Second

func statusCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "status",
		Usage: "Show each worktree, its worker and agent, and who is waiting",
		Description: "Commits ahead (+) and behind (-) count from the default branch as last fetched.\n\n" +
			cmdline.Examples("devtool status", "devtool status --watch", "devtool status --json"),
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "watch", Aliases: []string{"w"}, Usage: "show it again on each change, until Ctrl-C; JSON is then one line each"},
			jsonFlag(),
		},
		Action: action(0, 0, showStatus),
	}
}

func showStatus(ctx context.Context, c *call) error {
	if c.flag.Bool("watch") {
		return untilInterrupted(watchStatus(ctx, c))
	}
	report, gaps, err := c.status(ctx)
	if err != nil {
		return err
	}
	if c.flag.Bool("json") {
		err = ui.WriteJSON(c.Out, report)
	} else {
		report.Print(c.Out)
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
	shown := ""
	for c.Out.Failure() == nil {
		report, gaps, err := c.status(ctx)
		if ctx.Err() != nil || err != nil && shown == "" {
			return err
		}
		if err != nil { // such as a worktree that was being removed just then
			gaps = []string{err.Error()}
		}
		line, _ := json.Marshal(report) // plain data
		if state := fmt.Sprint(string(line), gaps, c.Out.Width()); state != shown {
			c.redrawStatus(report, line, shown == "")
			for _, gap := range gaps {
				c.Warnf("%s", gap)
			}
			shown = state
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(watchInterval):
		}
		c.app.ForgetConfig() // the settings may have changed too
	}
	return nil
}

func (c *call) redrawStatus(report status.Report, line []byte, first bool) {
	switch {
	case report.Worktrees == nil:
		return
	case c.flag.Bool("json"):
		c.Out.Printf("%s\n", line)
		return
	case c.Out.IsTerminal():
		c.Out.Printf("\x1b[H\x1b[2J")
	case !first:
		c.Out.Printf("\n")
	}
	report.Print(c.Out)
}
