package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/worktree"
)

func worktreeLaunchCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "launch",
		Usage:     "Open the current checkout, or a worktree, without setting it up",
		ArgsUsage: "[ISSUE]",
		Args:      []cmdline.Values{worktreeNames},
		Description: cmdline.Examples("devtool worktree launch", "devtool worktree launch --clean",
			"devtool worktree launch 123 --launch tmux"),
		Flags:  launchFlags(),
		Action: action(0, 1, launchWorktree),
	}
}

func launchFlags() []cli.Flag {
	return []cli.Flag{
		cmdline.ChoiceFlag("launch", "`WHAT` to open, in place of worktree.launch", "", "editor", "tmux", "shell", "none"),
		&cli.BoolFlag{Name: "no-launch", Usage: "open nothing, as --launch none"},
		cmdline.ChoiceFlag("agent", "start the agent `NAME` in tmux, with the issue as its prompt", "", agent.Names()...),
		&cli.StringFlag{Name: "profile", Usage: "use the VS Code profile `NAME`, not a data folder of its own"},
		&cli.BoolFlag{Name: "clean", Usage: "reset the worktree's VS Code data folder first"},
		&cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "run the code of a fork's pull request without asking"},
		jsonFlag(),
	}
}

// openLauncher checks the launch flags before anything is made.
func openLauncher(ctx context.Context, c *call) (*worktree.Project, *worktree.Launcher, error) {
	options := worktree.LaunchOptions{
		Mode: c.flag.String("launch"), Agent: c.flag.String("agent"),
		Profile: c.flag.String("profile"), Clean: c.flag.Bool("clean"), Agreed: c.flag.Bool("yes"),
	}
	if c.flag.Bool("no-launch") {
		if options.Mode != "" && options.Mode != "none" {
			return nil, nil, c.UsageError("--no-launch contradicts --launch %s", options.Mode)
		}
		options.Mode = "none"
	}
	launch := app.WorktreeLaunch{LaunchOptions: options, DryRun: c.flag.Bool("dry-run")}
	return c.app.WorktreeLauncher(ctx, worktreeView(c.Terminal), launch)
}

func launchWorktree(ctx context.Context, c *call) error {
	project, launcher, err := openLauncher(ctx, c)
	if err != nil {
		return err
	}
	workspace, err := project.Existing(ctx, c.Arg(0))
	if err != nil {
		return err
	}
	return showAndLaunch(ctx, c, launcher, workspace)
}

// showAndLaunch prints first, since a shell keeps us waiting.
func showAndLaunch(ctx context.Context, c *call, launcher *worktree.Launcher, workspace *worktree.Workspace) error {
	if !c.flag.Bool("json") {
		printPath(c.Out, workspace.Path)
	} else if err := ui.WriteJSON(c.Out, workspace); err != nil {
		return err
	}
	return launcher.Launch(ctx, workspace)
}
