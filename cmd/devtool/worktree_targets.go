package main

import (
	"context"
	"fmt"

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
