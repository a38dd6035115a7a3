package main

import "github.com/urfave/cli/v2"

func releaseCommands() []*cli.Command { return nil }
