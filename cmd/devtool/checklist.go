package main

import "devtool/internal/cmdline"

func checklistCommands() []*cmdline.Command {
	return []*cmdline.Command{{
		Name:        "checklist",
		Usage:       "Check that a removal or a guide is complete",
		Description: cmdline.Examples("devtool checklist removal", "devtool checklist guides"),
		Subcommands: []*cmdline.Command{checklistRemovalCommand(), checklistGuidesCommand()},
	}}
}
