package main

import (
	"context"
	"embed"

	"github.com/urfave/cli/v2"
)

// The scripts know no command: they ask the binary, so an upgrade cannot leave them stale.
//
//go:embed completions
var completionScripts embed.FS

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "Print a shell's completion script",
		ArgsUsage: "bash|zsh|fish",
		Description: "It completes commands, flags, workers, worktrees, sessions and gates.\n\n" + examples(
			`eval "$(devtool completion bash)"    # in ~/.bashrc`,
			`eval "$(devtool completion zsh)"     # in ~/.zshrc, after compinit`,
			"devtool completion fish | source     # in config.fish"),
		Action: action(1, 1, printCompletionScript),
	}
}

func printCompletionScript(_ context.Context, c *call) error {
	script, err := completionScripts.ReadFile("completions/devtool." + c.arg(0))
	if err != nil {
		return c.usageError("%q is not bash, zsh or fish", c.arg(0))
	}
	c.Out.Printf("%s", script)
	return nil
}
