package main

import "github.com/urfave/cli/v2"

func releaseCommands() []*cli.Command {
	return []*cli.Command{{
		Name:        "release",
		Usage:       "Say whether a version may ship",
		Description: examples("devtool release check", "devtool release signoff"),
		Subcommands: []*cli.Command{releaseCheckCommand(), releaseSignoffCommand()},
	}}
}
