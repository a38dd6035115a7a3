package main

import "github.com/urfave/cli/v2"

func checklistCommands() []*cli.Command {
	return []*cli.Command{{
		Name:        "checklist",
		Usage:       "Check that a removal or a guide is complete",
		Description: examples("devtool checklist removal", "devtool checklist guides"),
		Subcommands: []*cli.Command{checklistRemovalCommand(), checklistGuidesCommand()},
	}}
}
