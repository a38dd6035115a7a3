package main

import (
	"context"
	"io"
	"path/filepath"

	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/config"
	"devtool/internal/ui"
)

func completionCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "completion",
		Usage:     "Print a shell's completion script",
		ArgsUsage: "bash|zsh|fish",
		Args:      []cmdline.Values{cmdline.Words("bash", "zsh", "fish")},
		Description: "It completes commands, flags, workers, worktrees, sessions and gates.\n\n" + cmdline.Examples(
			`eval "$(devtool completion bash)"    # in ~/.bashrc`,
			`eval "$(devtool completion zsh)"     # in ~/.zshrc, after compinit`,
			"devtool completion fish | source     # in config.fish"),
		Action: action(1, 1, printCompletionScript),
	}
}

func printCompletionScript(_ context.Context, c *call) error {
	script, known := cmdline.CompletionScript(c.Arg(0))
	if !known {
		return c.UsageError("%q is not bash, zsh or fish", c.Arg(0))
	}
	c.Out.Printf("%s", script)
	return nil
}

// completeCommand answers the completion scripts.
func completeCommand() *cmdline.Command {
	return &cmdline.Command{Name: "__complete", Hidden: true, Action: action(1, cmdline.AnyNumber, complete)}
}

func complete(ctx context.Context, c *call) error {
	for _, line := range cmdline.Complete(ctx, rootCommand(), c.Args) {
		c.Out.Printf("%s\n", line)
	}
	return nil
}

// completionApp opens a silent app in the folder that a line's -C flags lead to.
func completionApp(line *cmdline.Line) *app.App {
	a := openApp(ui.NewTerminal(nil, io.Discard, io.Discard))
	for _, dir := range line.Dirs {
		dir = config.ExpandHome(dir) // the shell has not done so yet
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(a.Dir, dir)
		}
		a.Dir = dir
	}
	return a
}
