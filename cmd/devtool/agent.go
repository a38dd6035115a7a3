package main

import "github.com/urfave/cli/v2"

func agentCommands() []*cli.Command { return nil }
