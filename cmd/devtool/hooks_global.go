package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"devtool/hooks"
	"devtool/internal/git"
	"devtool/internal/store"
	"devtool/redact"
)

func globalHooksFlag(usage string) cli.Flag { return &cli.BoolFlag{Name: "global", Usage: usage} }

func initGlobal(ctx context.Context, c *call) error {
	changes, err := c.putHooks(ctx)
	c.printChanges("Wrote", changes.Files, changes.Notes)
	if err != nil {
		return err
	}
	if len(changes.Files) == 0 {
		c.Out.Printf("Redaction is set up already.\n")
		return nil
	}
	c.Out.Printf("Commits in your repositories are now redacted. Add your own patterns with `devtool redact add --global`.\n")
	return nil
}

func uninstallGlobalHooks(ctx context.Context, c *call) error {
	changes, err := hooks.UninstallGlobal(ctx)
	if err == nil {
		err = removeUnguardedFilters(ctx, &changes)
	}
	c.printChanges("Took devtool out of", changes.Files, changes.Notes)
	if err == nil && len(changes.Files) == 0 {
		c.Out.Printf("No global hook of devtool's is installed.\n")
	}
	return err
}

// removeUnguardedFilters takes the filter out of each clone that has no hooks of its own.
func removeUnguardedFilters(ctx context.Context, changes *hooks.Changes) error {
	folders, err := git.FilteredClones()
	for _, folder := range folders {
		repo, openErr := git.OpenMain(ctx, folder)
		if openErr != nil {
			continue // it has been moved or deleted
		}
		states, statusErr := hooks.Status(ctx, repo, nil)
		if statusErr != nil || !slices.ContainsFunc(states, func(state hooks.State) bool { return state.Runs }) {
			err = errors.Join(err, removeFilter(ctx, repo, changes))
		}
	}
	changes.Notes = slices.Compact(changes.Notes)
	return err
}

// hookFollowsVariable is set by a global hook that git runs from its
// configuration, when the repository's own hook is still to come.
const hookFollowsVariable = "DEVTOOL_HOOK_FOLLOWS"

// guardAgainstRestaging covers a pre-commit hook that runs after ours, as
// husky's does then: its `git add` may put a secret back. pre-commit leaves a
// mark, and prepare-commit-msg looks at the index once more.
func guardAgainstRestaging(ctx context.Context, c *call, repo *git.Repo) error {
	mark := filepath.Join(repo.GitDir, "DEVTOOL_RECHECK")
	if c.Arg(0) == "pre-commit" && os.Getenv(hookFollowsVariable) != "" {
		return store.WriteFile(mark, nil, 0o600)
	}
	if c.Arg(0) != "prepare-commit-msg" {
		return nil
	}
	marked := os.Remove(mark) == nil
	if !marked {
		return nil
	}
	flags := hooks.CallingCommit()
	if flags.NoVerify { // the mark is from a commit that failed
		return nil
	}
	_, err := c.redactForCommit(ctx, redact.StagedOptions{Check: true, Amend: flags.Amend, Merging: git.MergingInHook()})
	if err != nil {
		c.Hintf("this repository's own hook staged it again after redaction; `devtool init` here makes devtool run last")
	}
	return err
}
