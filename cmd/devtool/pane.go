package main

import "github.com/urfave/cli/v2"

func paneCommands() []*cli.Command { return nil }
