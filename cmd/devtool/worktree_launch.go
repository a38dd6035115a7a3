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
		Name:        "launch",
		Usage:       "Open the current checkout, or a worktree, without setting it up",
		ArgsUsage:   "[ISSUE]",
		Args:        []cmdline.Values{worktreeNames},
		Description: cmdline.Examples("devtool worktree launch", "devtool worktree launch --clean", "devtool worktree launch 123 --launch tmux"),
		Flags:       launchFlags(),
		Action:      action(0, 1, launchWorktree),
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

// launcher checks the launch flags before anything is made.
func (c *call) launcher(ctx context.Context) (*worktree.Project, *worktree.Launcher, error) {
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
	project, err := c.worktrees(ctx)
	if err != nil {
		return nil, nil, err
	}
	launcher, err := project.Launcher(options)
	if err == nil && options.Agent != "" && !c.flag.Bool("dry-run") {
		cfg, _ := c.app.Config(ctx) // the project has loaded it
		_, err = app.InstalledAgent(cfg, options.Agent)
	}
	return project, launcher, err
}

func launchWorktree(ctx context.Context, c *call) error {
	project, launcher, err := c.launcher(ctx)
	if err != nil {
		return err
	}
	workspace, err := project.Existing(ctx, c.Arg(0))
	if err != nil {
		return err
	}
	return c.showAndLaunch(ctx, launcher, workspace)
}

// showAndLaunch prints first, since a shell keeps us waiting.
func (c *call) showAndLaunch(ctx context.Context, launcher *worktree.Launcher, workspace *worktree.Workspace) error {
	if !c.flag.Bool("json") {
		c.printPath(workspace.Path)
	} else if err := ui.WriteJSON(c.Out, workspace); err != nil {
		return err
	}
	return launcher.Launch(ctx, workspace)
}
