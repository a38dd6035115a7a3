package main

import (
	"context"
	"os"
	"path"
	"slices"

	"devtool/hooks"
	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact"
)

const commitStopped = "the commit was stopped"

func (c *call) redactForCommit(ctx context.Context, options redact.StagedOptions) (result redact.StagedResult, err error) {
	r, err := c.redactor(ctx)
	if err == nil {
		result, err = r.Staged(ctx, options)
	}
	if err == nil {
		err = c.tell(result.Result, commitStopped)
	}
	return result, err
}

func beforeCommit(ctx context.Context, c *call) error {
	flags := hooks.CallingCommit()
	result, err := c.redactForCommit(ctx, redact.StagedOptions{Amend: flags.Amend})
	if err != nil {
		return err
	}
	if result.Emptied && !flags.AllowEmpty {
		return errs.Refusef("nothing is left to commit: once redacted, it is empty").
			WithHint("the only changes were redacted values; this clone has kept them, and there is no more to do")
	}
	c.explainRedaction(result)
	return nil
}

// beforeMergeCommit must pause the merge: git has chosen its tree already.
func beforeMergeCommit(ctx context.Context, c *call) error {
	result, err := c.redactForCommit(ctx, redact.StagedOptions{Merging: git.MergingInHook()})
	if err != nil || result.Redacted == 0 {
		return err
	}
	c.explainRedaction(result)
	c.Err.Printf("devtool: the merge is paused; `git commit` finishes it.\n")
	c.Hintf("the merged commits still hold it: run `devtool redact history --fix` then")
	return errs.Exit(errs.ExitRefused)
}

// beforeMessage is the one hook that --no-verify does not skip, and the last
// chance to look at the index.
func beforeMessage(ctx context.Context, c *call) error {
	repo, cfg, err := c.app.Project(ctx)
	if err != nil {
		return err
	}
	branch, err := strictBranch(ctx, repo, cfg)
	if err != nil {
		return err
	}
	mended := hooks.JustMended(repo)
	if branch == "" && !mended {
		return nil
	}
	flags := hooks.CallingCommit()
	if flags.NoVerify && branch != "" {
		return errs.Refusef("--no-verify is not allowed on %s, which is in redact.strict_branches", branch).WithHint("commit without it")
	} else if flags.NoVerify {
		return nil
	}
	// Cherry-picks and reverts skip pre-commit too.
	_, err = c.redactForCommit(ctx, redact.StagedOptions{Check: true, Amend: flags.Amend, Merging: git.MergingInHook()})
	if err != nil && mended {
		c.Hintf("lefthook staged it again after redaction; devtool now runs last, so commit once more")
	}
	return err
}

// strictBranch is the current branch if strict_branches names it, and "" otherwise.
func strictBranch(ctx context.Context, repo *git.Repo, cfg *config.Config) (string, error) {
	strict := slices.Concat(cfg.Redact.StrictBranches, cfg.Personal.Redact.StrictBranches)
	if len(strict) == 0 {
		return "", nil
	}
	branch, err := repo.Branch(ctx)
	for _, glob := range strict {
		if matches, _ := path.Match(glob, branch); matches || glob == branch || glob == "*" {
			return branch, err
		}
	}
	return "", err
}

func redactMessage(ctx context.Context, c *call) error {
	if c.Arg(1) == "" {
		return c.UsageError("commit-msg needs the message's file")
	}
	r, err := c.redactor(ctx)
	if err != nil {
		return err
	}
	result, err := r.Message(ctx, c.Arg(1), os.Getenv("GIT_EDITOR") != ":") // git's sign that no editor ran
	if err != nil {
		return err
	}
	if report.FailOnError.Fails(result.Findings) {
		defer c.Hintf("your message is kept in %s", c.Arg(1))
	}
	return c.tell(result, commitStopped)
}
