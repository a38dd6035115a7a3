package main

import (
	"context"
	"fmt"

	"github.com/urfave/cli/v2"

	"devtool/internal/errs"
)

// confirmBranchNamedAsCommand asks a person who typed a bare `devtool worktree merge` whether
// they want a new branch of that name. A script gets the branch, as it did before that was a command.
func confirmBranchNamedAsCommand(ctx context.Context, c *call) error {
	if !c.Interactive() || c.flag.Bool("yes") || c.flag.Bool("dry-run") {
		return nil
	}
	word := c.Arg(0)
	known, err := c.app.KnowsBranch(ctx, word)
	if err != nil || known {
		return err
	}
	yes, err := c.Confirm(ctx, fmt.Sprintf("`%s` needs a target. Make a new branch called %q instead?", word, word), "--yes")
	if err != nil || yes {
		return err
	}
	c.Hintf("`%s %s .` is for the current worktree", c.CalledAs(), word)
	return errs.Exit(errs.ExitRefused)
}

func allWorktreesFlag(usage string) cli.Flag {
	return &cli.BoolFlag{Name: "all", Aliases: []string{"a"}, Usage: usage}
}

func wantTargetsOrAll(c *call, targets []string) error {
	switch {
	case len(targets) == 0 && !c.flag.Bool("all"):
		return c.UsageError("name a worktree, . for the current one, or pass --all")
	case len(targets) > 0 && c.flag.Bool("all"):
		return c.UsageError("give either targets or --all, not both")
	}
	return nil
}

// exitWith is nil for success.
func exitWith(status int) error {
	if status == 0 {
		return nil
	}
	return errs.Exit(status)
}
