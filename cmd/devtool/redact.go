package main

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"devtool/internal/cmdline"
	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/redact"
	"devtool/worktree"
)

func redactCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "redact",
		Usage:       "Find secrets and replace them with placeholders",
		Description: cmdline.Examples("devtool redact scan", "devtool redact add phone --preset phone-us"),
		Subcommands: []*cmdline.Command{
			redactStagedCommand(), redactScanCommand(), redactHistoryCommand(), redactApplyCommand(),
			redactRestoreCommand(), redactAllowCommand(), redactTextCommand(), redactAddCommand(),
			redactRulesCommand(), redactFilterCommand(),
		},
	}
}

// redactor loads the rules in force here, in a repository or not.
func (c *call) redactor(ctx context.Context) (*redact.Redactor, error) {
	repo, err := c.app.OptionalRepo(ctx)
	if err != nil {
		return nil, err
	}
	cfg, err := c.app.Config(ctx)
	if err != nil {
		return nil, err
	}
	return openRedactor(ctx, repo, cfg)
}

// openRedactor makes a Redactor that sets this binary as git's filter.
func openRedactor(ctx context.Context, repo *git.Repo, cfg *config.Config) (*redact.Redactor, error) {
	r, err := redact.New(ctx, repo, cfg)
	if err != nil {
		return nil, err
	}
	r.Binary, err = ownPath()
	return r, err
}

// checker is redactor for a command whose passing would mean nothing without rules.
func (c *call) checker(ctx context.Context) (*redact.Redactor, error) {
	r, err := c.redactor(ctx)
	if err != nil {
		return nil, err
	}
	return r, r.RequireRules()
}

// repoChecker is checker for a command that needs a repository.
func (c *call) repoChecker(ctx context.Context) (*redact.Redactor, error) {
	if _, err := c.app.Repo(ctx); err != nil {
		return nil, err
	}
	return c.checker(ctx)
}

// refuseStrangersWorktree keeps a command from writing values among a stranger's code.
func (c *call) refuseStrangersWorktree(ctx context.Context) error {
	repo, err := c.app.Repo(ctx)
	if err != nil {
		return err
	}
	stranger, err := worktree.HoldsStrangersCode(ctx, repo, "")
	if err != nil || !stranger {
		return err
	}
	return errs.Refusef("this may be a fork's pull request, so it gets none of your values").
		WithHint("when you have read it, agree to it with `devtool worktree launch --yes`")
}

// repoRedactor is redactor for a command that needs a repository.
func (c *call) repoRedactor(ctx context.Context) (*redact.Redactor, error) {
	if _, err := c.app.Repo(ctx); err != nil {
		return nil, err
	}
	return c.redactor(ctx)
}

func (c *call) printNotes(r *redact.Redactor) {
	for _, note := range r.Notes() {
		c.Warnf("%s", note)
	}
}

// scanning says what r did not understand, and shows its progress until stop.
func (c *call) scanning(r *redact.Redactor) (stop func()) {
	c.printNotes(r)
	debug.SetGCPercent(200) // a scan makes much garbage and keeps little
	return c.Progress(func() string { return fmt.Sprintf("Scanning: %d files", r.Progress()) })
}

// reportResult prints the findings and the failures, and returns the verdict.
func (c *call) reportResult(result redact.Result) error {
	err := c.report(report.Report{Findings: result.Findings, Incomplete: result.Incomplete()})
	for _, failure := range result.Failures {
		c.PrintError(failure)
	}
	return err
}

// reportScan is reportResult, followed by what was and was not looked at.
func (c *call) reportScan(result redact.Result, scanned string) error {
	err := c.reportResult(result)
	summary := fmt.Sprintf("Scanned %s, %.1f MB: %s", scanned, float64(result.Bytes)/1e6, tally(result.Findings))
	if result.Accepted > 0 {
		summary += fmt.Sprintf(", %d in the baseline", result.Accepted)
	}
	c.Err.Printf("%s.\n", summary)
	var skipped []string
	for _, reason := range slices.Sorted(maps.Keys(result.Skipped)) {
		skipped = append(skipped, fmt.Sprintf("%s (%d)", reason, result.Skipped[reason]))
	}
	if skipped != nil {
		c.Err.Printf("Skipped: %s.\n", strings.Join(skipped, ", "))
	}
	return err
}

func tally(findings []report.Finding) string {
	counts := map[report.Severity]int{}
	for _, f := range findings {
		counts[f.Severity]++
	}
	return words.Count(counts[report.Error], "error") + ", " + words.Count(counts[report.Warning], "warning")
}
