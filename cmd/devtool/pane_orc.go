package main

import "github.com/urfave/cli/v2"

func paneOrcCommand() *cli.Command {
	return &cli.Command{
		Name:  "orc",
		Usage: "Orchestrate an agent: start it, take turns with it, answer it",
		Description: examples("devtool pane orc start genie -c claude",
			`devtool pane orc send genie "fix the failing test"`, "devtool pane orc approve genie"),
		Subcommands: []*cli.Command{orcStartCommand(), orcSendCommand(), orcStatusCommand(), orcWatchCommand(), orcApproveCommand()},
	}
}
