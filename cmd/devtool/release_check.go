package main

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/config"
	"devtool/internal/report"
	"devtool/internal/textfile"
	"devtool/internal/ui"
	"devtool/release"
)

func releaseCheckCommand() *cmdline.Command {
	builtIn := strings.Join(release.GateIDs(config.Release{}), ", ")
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
			cmdline.CompletingList(gateIDs, &cli.StringSliceFlag{Name: "only", Usage: "run only the gates `IDS`, with commas: " + builtIn}),
			cmdline.CompletingList(gateIDs, &cli.StringSliceFlag{Name: "skip", Usage: "leave out the gates `IDS`"}),
			&cli.BoolFlag{Name: "offline", Usage: "skip the gates that need GitHub"},
			&cli.StringFlag{Name: "repo", Usage: "ask about `OWNER/NAME`, not the remote's repository"},
			cmdline.Completing(cmdline.Files, &cli.StringFlag{
				Name:  "issues",
				Usage: "read issues from `FILE`: the JSON of gh issue list, or CSV; - for standard input",
			}),
		}, findingFlags()...),
		Action: action(0, 1, checkRelease),
	}
}

func checkRelease(ctx context.Context, c *call) error {
	options := release.Options{
		Target:     release.Target{Version: c.Arg(0), Ref: c.flag.String("ref")},
		Since:      c.flag.String("since"),
		Only:       listFlag(c.flag, "only"),
		Skip:       listFlag(c.flag, "skip"),
		Offline:    c.flag.Bool("offline"),
		Repository: c.flag.String("repo"),
		Issues:     issueExport(ctx, c.Terminal, c.flag.String("issues")),
		Strict:     report.FailOn(c.flag.String("fail-on")) == report.FailOnWarning,
	}
	if info, err := os.Stat(c.flag.String("issues")); err == nil {
		options.Own = append(options.Own, info)
	}
	if info, err := os.Stdout.Stat(); err == nil { // "> report.json" exists before we start
		options.Own = append(options.Own, info)
	}
	result, err := c.app.CheckRelease(ctx, options)
	if err != nil {
		return err
	}
	found := gateReport(c, result)
	if c.format() == report.JSON {
		err = writeReleaseJSON(c.Out, result)
	} else {
		err = printRelease(c.Terminal, c.format(), found, result, options.Only)
	}
	return cmp.Or(err, c.verdict(found))
}

// listFlag reads a flag that may be repeated, each time with a list.
func listFlag(flags *cli.Context, name string) []string {
	joined := strings.Join(flags.StringSlice(name), " ")
	return strings.Fields(strings.ReplaceAll(joined, ",", " "))
}

func issueExport(ctx context.Context, terminal *ui.Terminal, name string) *release.Export {
	switch name {
	case "":
		return nil
	case "-":
		return &release.Export{Name: "standard input", Read: func() ([]byte, error) {
			data, err := terminal.ReadAll(ctx)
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
