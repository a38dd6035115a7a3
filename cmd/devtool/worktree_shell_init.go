package main

import (
	"context"

	"github.com/urfave/cli/v2"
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

func worktreeShellInitCommand() *cli.Command {
	return &cli.Command{
		Name:      "shell-init",
		Usage:     "Print the shell function dwt, which goes to a worktree",
		ArgsUsage: "bash|zsh|fish",
		Description: "`dwt 123` changes to that worktree, and `dwt` to the main one.\n\n" + examples(
			`eval "$(devtool worktree shell-init bash)"    # in ~/.bashrc; zsh likewise`,
			"devtool worktree shell-init fish | source     # in config.fish"),
		Action: action(1, 1, printWorktreeFunction),
	}
}

func printWorktreeFunction(_ context.Context, c *call) error {
	switch c.arg(0) {
	case "bash", "zsh":
		c.Out.Printf("%s", posixWorktreeFunction)
	case "fish":
		c.Out.Printf("%s", fishWorktreeFunction)
	default:
		return c.usageError("%q is not bash, zsh or fish", c.arg(0))
	}
	return nil
}
