package main

import "devtool/internal/cmdline"

func releaseCommands() []*cmdline.Command {
	return []*cmdline.Command{{
		Name:        "release",
		Usage:       "Say whether a version may ship",
		Description: cmdline.Examples("devtool release init", "devtool release check", "devtool release signoff", "devtool release notes"),
		Subcommands: []*cmdline.Command{releaseCheckCommand(), releaseSignoffCommand(), releaseInitCommand(), releaseNotesCommand()},
	}}
}
