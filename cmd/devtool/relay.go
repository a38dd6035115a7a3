package main

import "github.com/urfave/cli/v2"

func relayCommands() []*cli.Command { return nil }
