package main

import "devtool/internal/cmdline"

func paneOrcCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "orc",
		Usage: "Orchestrate an agent: start it, take turns with it, answer it",
		Description: cmdline.Examples("devtool pane orc start genie -c claude",
			`devtool pane orc send genie "fix the failing test"`, "devtool pane orc approve genie"),
		Subcommands: []*cmdline.Command{
			orcStartCommand(), orcSendCommand(), orcStatusCommand(), orcWatchCommand(),
			orcApproveCommand(), orcAnswerCommand(),
		},
	}
}
