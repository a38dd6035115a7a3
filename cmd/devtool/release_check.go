package main

import (
	"context"
	"os"
	"strings"
	"sync/atomic"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/config"
	"devtool/internal/report"
	"devtool/internal/textfile"
	"devtool/release"
)

func releaseCheckCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "check",
		Usage:     "Run the release gates on a version",
		ArgsUsage: "[VERSION]",
		Description: cmdline.Examples(
			"devtool release check   # the tag being built, else the manifest's version",
			"devtool release check 1.4.0 --ref main --since v1.3.2",
			"devtool release check --offline --issues issues.csv",
		),
		Flags: append([]cli.Flag{
			cmdline.Completing(revisions, &cli.StringFlag{Name: "ref", Usage: "check the commit `REV`, not the version's tag or HEAD"}),
			cmdline.Completing(revisions, &cli.StringFlag{Name: "since", Usage: "start the range after `REV`, not the previous release"}),
			cmdline.CompletingList(gateIDs, &cli.StringSliceFlag{Name: "only", Usage: "run only the gates `IDS`, with commas: " + strings.Join(release.GateIDs(config.Release{}), ", ")}),
			cmdline.CompletingList(gateIDs, &cli.StringSliceFlag{Name: "skip", Usage: "leave out the gates `IDS`"}),
			&cli.BoolFlag{Name: "offline", Usage: "skip the gates that need GitHub"},
			&cli.StringFlag{Name: "repo", Usage: "ask about `OWNER/NAME`, not the remote's repository"},
			cmdline.Completing(cmdline.Files, &cli.StringFlag{Name: "issues", Usage: "read issues from `FILE`: the JSON of gh issue list, or CSV; - for standard input"}),
		}, findingFlags()...),
		Action: action(0, 1, checkRelease),
	}
}

func checkRelease(ctx context.Context, c *call) error {
	repo, cfg, err := c.app.Project(ctx)
	if err != nil {
		return err
	}
	var running atomic.Pointer[string]
	running.Store(new("the release"))
	options := release.Options{
		Target: release.Target{Version: c.Arg(0), Ref: c.flag.String("ref")},
		Since:  c.flag.String("since"), Only: c.listFlag("only"), Skip: c.listFlag("skip"),
		Offline: c.flag.Bool("offline"), Repository: c.flag.String("repo"), Issues: c.issueExport(ctx),
		Strict: report.FailOn(c.flag.String("fail-on")) == report.FailOnWarning, Tools: releaseTools{c, repo},
		Progress: func(ids []string) { running.Store(new(strings.Join(ids, ", "))) },
	}
	if info, err := os.Stat(c.flag.String("issues")); err == nil {
		options.Own = append(options.Own, info)
	}
	if info, err := os.Stdout.Stat(); err == nil { // "> report.json" exists before we start
		options.Own = append(options.Own, info)
	}
	stop := c.Progress(func() string { return "Checking " + *running.Load() })
	result, err := release.Check(ctx, repo, cfg, options)
	stop()
	if err != nil {
		return err
	}
	return c.reportRelease(result, options.Only)
}

// listFlag reads a flag that may be repeated, each time with a list.
func (c *call) listFlag(flag string) []string {
	return strings.Fields(strings.ReplaceAll(strings.Join(c.flag.StringSlice(flag), ","), ",", " "))
}

func (c *call) issueExport(ctx context.Context) *release.Export {
	switch name := c.flag.String("issues"); name {
	case "":
		return nil
	case "-":
		return &release.Export{Name: "standard input", Read: func() ([]byte, error) {
			data, err := c.ReadAll(ctx)
			text, _ := textfile.Decode(data)
			return text, err
		}}
	default:
		return &release.Export{Name: name, Read: func() ([]byte, error) {
			text, _, err := textfile.Read(name)
			return text, err
		}}
	}
}

// gateIDs completes a gate, the team's own too where the settings load.
func gateIDs(ctx context.Context, line *cmdline.Line) ([]cmdline.Candidate, error) {
	var settings config.Release
	if cfg, err := completionApp(line).Config(ctx); err == nil {
		settings = cfg.Release
	}
	return cmdline.Candidates(release.GateIDs(settings)), nil
}
