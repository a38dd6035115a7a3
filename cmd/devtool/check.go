package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/urfave/cli/v2"

	"devtool/internal/app"
	"devtool/internal/ci"
	"devtool/internal/cmdline"
	"devtool/internal/report"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/release"
)

func checkCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "check",
		Usage: "Check a branch or a pull request before it is merged",
		Description: "It looks for secrets, leftovers of a removal, a fix that is made twice, and a\n" +
			"title that names no issue. The team's policy is read from the base.\n\n" + cmdline.Examples(
			"devtool check   # against the default branch; in CI, as the job says",
			"devtool check --base origin/release/v2 --title 'Fix the crash (#123)'",
			"devtool check --offline --format markdown",
		),
		Flags: append([]cli.Flag{
			cmdline.Completing(revisions, &cli.StringFlag{Name: "base", Usage: "compare with `REV`, and take the policy from it"}),
			&cli.StringFlag{Name: "title", Usage: "the pull request's title, as `TEXT`"},
			&cli.BoolFlag{Name: "offline", Usage: "do not ask GitHub about other pull requests"},
		}, findingFlags()...),
		Action: action(0, 0, checkChange),
	}
}

func checkChange(ctx context.Context, c *call) error {
	// An unset variable in a script must not turn into the default.
	if c.flag.IsSet("base") && c.flag.String("base") == "" {
		return c.UsageError("--base needs a revision")
	}
	job, err := ci.Current()
	if err != nil {
		return err
	}
	result, err := c.app.Check(ctx, app.CheckOptions{
		Base:    c.flag.String("base"),
		Title:   c.flag.String("title"),
		Offline: c.flag.Bool("offline"),
		Strict:  c.failOn() == report.FailOnWarning,
		Job:     job,
	})
	if err != nil {
		return err
	}
	found := gateReport(c, result.Result)
	if c.format() == report.JSON {
		err = writeCheckJSON(c.Out, result)
	} else {
		err = checkTable(result).print(c.Terminal, c.format(), found)
	}
	return cmp.Or(err, c.verdict(found))
}

func checkTable(result app.CheckResult) gateTable {
	change := result.Change
	return gateTable{
		heading: fmt.Sprintf("Change at %s: %s beyond %s", change.Commit.Short(), words.Count(change.Commits, "commit"), change.Base),
		gates:   result.Gates,
		verdict: gateVerdict(result.Result, "Do not merge"),
	}
}

func writeCheckJSON(out *ui.Stream, result app.CheckResult) error {
	return ui.WriteJSON(out, struct {
		report.Document
		Change app.CheckedChange `json:"change"`
		Gates  []release.Gate    `json:"gates"`
	}{report.NewDocument(result.Findings), result.Change, result.Gates})
}
