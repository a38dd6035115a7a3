package main

import (
	"context"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/textfile"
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
		cmdline.Completing(cmdline.Words(agent.Names()...),
			&cli.StringFlag{Name: "agent", Usage: "start the agent `NAME` in tmux, with the issue as its prompt"}),
		&cli.StringFlag{Name: "prompt", Aliases: []string{"p"}, Usage: "start an agent with `TEXT` as its task; - reads it from standard input"},
		cmdline.Completing(cmdline.Files, &cli.StringFlag{Name: "prompt-file", Usage: "read the prompt from `FILE`"}),
		&cli.StringFlag{Name: "profile", Usage: "use the VS Code profile `NAME`, not a data folder of its own"},
		&cli.BoolFlag{Name: "clean", Usage: "reset the worktree's VS Code data folder first"},
		&cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "run the code of a fork's pull request without asking"},
		jsonFlag(),
	}
}

// promptText is "" when neither flag is given.
func promptText(ctx context.Context, c *call) (string, error) {
	text, file := []byte(c.flag.String("prompt")), c.flag.String("prompt-file")
	var err error
	switch {
	case c.flag.IsSet("prompt") && c.flag.IsSet("prompt-file"):
		return "", c.UsageError("give either --prompt or --prompt-file, not both")
	case !c.flag.IsSet("prompt") && !c.flag.IsSet("prompt-file"):
		return "", nil
	case string(text) == "-" || file == "-":
		text, err = readMessage(ctx, c.In)
	case file != "":
		text, err = readMessageFile(ctx, file)
	}
	if err != nil {
		return "", err
	}
	text, _ = textfile.Decode(text)
	prompt := strings.TrimSpace(string(text))
	if prompt == "" {
		return "", c.UsageError("the prompt is empty")
	}
	return prompt, nil
}

// openLauncher checks the launch flags before anything is made.
func openLauncher(ctx context.Context, c *call, prompt string) (*worktree.Project, *worktree.Launcher, error) {
	options := worktree.LaunchOptions{
		Mode: c.flag.String("launch"), Agent: c.flag.String("agent"), Prompt: prompt,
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
	prompt, err := promptText(ctx, c)
	if err != nil {
		return err
	}
	project, launcher, err := openLauncher(ctx, c, prompt)
	if err != nil {
		return err
	}
	workspace, err := project.Existing(ctx, c.Arg(0))
	if err != nil {
		return err
	}
	return showAndLaunch(ctx, c, launcher, workspace, &jsonResults{})
}

// showAndLaunch prints first, since a shell keeps us waiting.
func showAndLaunch(ctx context.Context, c *call, launcher *worktree.Launcher, workspace *worktree.Workspace, results *jsonResults) error {
	if !c.flag.Bool("json") {
		printPath(c.Out, workspace.Path)
	} else if err := addJSON(c, results, workspace); err != nil {
		return err
	}
	return launcher.Launch(ctx, workspace)
}
