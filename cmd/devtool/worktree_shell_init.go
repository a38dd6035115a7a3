package main

import (
	"context"

	"devtool/internal/cmdline"
)

const (
	posixWorktreeFunction = `dwt() {
	local folder
	folder=$(command devtool worktree path -- "$@") && cd -- "$folder"
}
`
	fishWorktreeFunction = `function dwt --description 'Go to a devtool worktree'
	set -l folder (command devtool worktree path -- $argv); and cd $folder
end
`
)

func worktreeShellInitCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "shell-init",
		Usage:     "Print the shell function dwt, which goes to a worktree",
		ArgsUsage: "bash|zsh|fish",
		Args:      []cmdline.Values{cmdline.Words("bash", "zsh", "fish")},
		Description: "`dwt 123` changes to that worktree, and `dwt` to the main one.\n\n" + cmdline.Examples(
			`eval "$(devtool worktree shell-init bash)"    # in ~/.bashrc; zsh likewise`,
			"devtool worktree shell-init fish | source     # in config.fish"),
		Action: action(1, 1, printWorktreeFunction),
	}
}

func printWorktreeFunction(_ context.Context, c *call) error {
	switch c.Arg(0) {
	case "bash", "zsh":
		c.Out.Printf("%s", posixWorktreeFunction)
	case "fish":
		c.Out.Printf("%s", fishWorktreeFunction)
	default:
		return c.UsageError("%q is not bash, zsh or fish", c.Arg(0))
	}
	return nil
}
