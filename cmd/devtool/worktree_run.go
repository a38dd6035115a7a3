package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/ui"
	"devtool/worktree"
)

func worktreeRunCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:           "run",
		Usage:          "Run a command in worktrees, each with its own ports and variables",
		ArgsUsage:      "TARGET... | --all -- COMMAND...",
		Args:           []cmdline.Values{worktreeNames},
		RepeatsLast:    true,
		YieldsWhenBare: true,
		Description: "One quoted word is a shell command. It exits 1 if the command failed anywhere.\n" + worktreeTargetHelp + "\n\n" +
			cmdline.Examples("devtool worktree run 123 -- make test", "devtool worktree run --all -- 'echo $DEVTOOL_PORT'"),
		Flags:  []cli.Flag{allWorktreesFlag("run it in every linked worktree"), jsonFlag()},
		Action: action(0, cmdline.AnyNumber, runInWorktrees),
	}
}

func runInWorktrees(ctx context.Context, c *call) error {
	if c.Dash < 0 || c.Dash == len(c.Args) {
		return c.UsageError("the command goes after --, as in `%s 123 -- make test`", c.CalledAs())
	}
	targets, command := c.Args[:c.Dash], c.Args[c.Dash:]
	if err := wantTargetsOrAll(c, targets); err != nil {
		return err
	}
	view := worktreeView(c.Terminal)
	if !c.flag.Bool("json") { // then its output is the result
		view.Streams.Out = c.Out.Raw()
	}
	project, err := c.app.Worktrees(ctx, view)
	if err != nil {
		return err
	}
	results, err := project.Run(ctx, targets, command)
	if err != nil && len(results) == 0 {
		return err
	}
	status := 0
	rows := [][]string{{"BRANCH", "RESULT", "TIME"}}
	for _, result := range results {
		outcome := "ok"
		if result.ExitCode != 0 {
			outcome = cmp.Or(result.Error, fmt.Sprint("failed with status ", result.ExitCode))
			status = errs.ExitRefused
		}
		rows = append(rows, []string{result.Branch, outcome, stepTime(time.Duration(result.Seconds * float64(time.Second)))})
	}
	if c.flag.Bool("json") {
		err = cmp.Or(err, ui.WriteJSON(c.Out, struct {
			Worktrees []worktree.Ran `json:"worktrees"`
		}{results}))
	} else {
		c.Err.Printf("\n")
		c.Err.Table(rows)
	}
	return cmp.Or(err, exitWith(status))
}
