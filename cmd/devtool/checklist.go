package main

import "github.com/urfave/cli/v2"

func checklistCommands() []*cli.Command { return nil }
