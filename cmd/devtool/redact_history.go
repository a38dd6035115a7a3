package main

import (
	"context"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/ci"
	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/run"
	"devtool/internal/words"
	"devtool/redact"
)

func redactHistoryCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "history",
		Usage:       "Report the commits that brought a match in, or rewrite them",
		ArgsUsage:   "[RANGE...]",
		Args:        []cmdline.Values{revisions},
		RepeatsLast: true,
		Description: "With no range it takes the local branches' commits that no remote has.\n" +
			"In CI it takes those of the push or the pull request.\n\n" +
			cmdline.Examples(
				"devtool redact history",
				"devtool redact history --fix",
				"devtool redact history v1.0..HEAD",
				"devtool redact history --all",
				"devtool redact history --all --write-baseline   # accept old findings",
			),
		Flags: append(findingFlags(), baselineFlag(), likelyFlag(),
			&cli.BoolFlag{Name: "all", Usage: "scan the history of every ref"},
			&cli.BoolFlag{Name: "write-baseline", Usage: "accept the findings in these commits by adding them to the baseline"},
			&cli.BoolFlag{Name: "fix", Usage: "redact the commits that no remote has"}),
		Action: action(0, cmdline.AnyNumber, redactHistory),
	}
}

func redactHistory(ctx context.Context, c *call) error {
	if c.flag.Bool("fix") && c.flag.Bool("write-baseline") {
		return errs.Errorf("--fix and --write-baseline exclude each other").WithHint("redact with --fix first, then accept what is left")
	}
	if err := applyBaselineFlag(ctx, c); err != nil {
		return err
	}
	r, err := c.app.RepoChecker(ctx)
	if err != nil {
		return err
	}
	commits, err := historyCommits(ctx, c)
	if err != nil {
		return err
	}
	r.RedactLikely = c.flag.Bool("likely")
	stop := c.app.Scanning(r)
	defer stop()
	if c.flag.Bool("fix") {
		result, err := r.Fix(ctx, commits)
		stop()
		if err != nil {
			return err
		}
		return reportFix(c, result)
	}
	if c.flag.Bool("write-baseline") {
		written, err := r.AcceptHistory(ctx, commits)
		stop()
		if err != nil {
			return err
		}
		return reportBaseline(c, written)
	}
	result, err := r.History(ctx, commits)
	stop()
	if err != nil {
		return err
	}
	if result.Shallow {
		c.Warnf("this clone is shallow; `git fetch --unshallow` brings the older commits")
	}
	return reportScan(c, result.Result, words.Count(result.Commits, "commit")+", "+words.Count(result.Files, "blob"))
}

func historyCommits(ctx context.Context, c *call) (git.Selection, error) {
	asked := git.Selection{Revisions: c.Args, All: c.flag.Bool("all")}
	var job ci.Job
	if !c.flag.Bool("fix") { // what a job builds is published, and is never rewritten
		var err error
		job, err = ci.Current()
		if err != nil && len(c.Args) == 0 && !asked.All {
			return asked, err
		}
	}
	return c.app.HistoryCommits(ctx, asked, job)
}

func reportFix(c *call, result redact.FixResult) error {
	err := reportResult(c, result.Result)
	switch {
	case result.Rewritten > 0:
		c.Err.Printf("Rewrote %s. Your working files keep the real values.\nTo go back:\n", words.Count(result.Rewritten, "commit"))
	case result.Incomplete() || report.FailOnError.Fails(result.Findings):
		c.Err.Printf("Nothing was changed.\n")
	default:
		c.Err.Printf("No unpublished commit has anything to redact.\n")
	}
	for _, move := range result.Moves {
		c.Err.Printf("  git update-ref %s %s\n", words.Safe(run.Quote(move.Ref)), move.From)
	}
	for _, tag := range result.Tags {
		name := strings.TrimPrefix(tag.Ref, "refs/tags/")
		c.Warnf("tag %s still names an old commit; if it was never pushed: git tag -f %s %s", name, run.Quote(name), tag.To.Short())
	}
	return err
}
