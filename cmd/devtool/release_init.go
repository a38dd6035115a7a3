package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/config"
	"devtool/internal/ui"
	"devtool/release"
)

func releaseInitCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "init",
		Usage:       "Write the [release] settings that fit the project's last releases",
		Description: cmdline.Examples("devtool release init", "devtool release init --dry-run --offline"),
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "dry-run", Usage: "print the settings and write nothing"},
			&cli.BoolFlag{Name: "offline", Usage: "do not ask GitHub about reviews and labels"},
			&cli.StringFlag{Name: "repo", Usage: "ask about `OWNER/NAME`, not the remote's repository"},
			jsonFlag(),
		},
		Action: action(0, 0, initRelease),
	}
}

func initRelease(ctx context.Context, c *call) error {
	write := !c.flag.Bool("dry-run")
	table, err := c.app.InitRelease(ctx, release.Options{Offline: c.flag.Bool("offline"), Repository: c.flag.String("repo")}, write)
	if err != nil {
		return err
	}
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, struct {
			File    string `json:"file"`
			Written bool   `json:"written"`
			Table   string `json:"table"`
		}{config.TeamFile, write, table})
	}
	c.Out.Printf("%s", table)
	if write {
		c.Err.Printf("Wrote this to %s. Review it, commit it, and run `devtool release check`.\n", config.TeamFile)
	}
	return c.Out.Failure()
}
