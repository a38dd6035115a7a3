package main

import "github.com/urfave/cli/v2"

func worktreeCommands() []*cli.Command { return nil }
