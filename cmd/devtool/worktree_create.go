package main

import (
	"context"
	"slices"

	"github.com/agnivade/levenshtein"
	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/worktree"
)

func worktreeCreateCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "worktree",
		Usage:     "Make or resume the built, isolated workspace of an issue",
		ArgsUsage: "ISSUE",
		Args:      []cmdline.Values{worktreeNames},
		Description: "ISSUE is 123, '#123', pr:123, an issue or pull-request URL, or a branch name.\n" +
			"The path goes to stdout. Run it again to carry on after a failure.\n\n" +
			cmdline.Examples("devtool worktree 123", "devtool worktree 123 --agent claude", "devtool worktree pr:456 --no-launch",
				"devtool worktree spike/cache --base v2.1.0 --dry-run"),
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "slug", Usage: "name the branch with `WORDS`, not the issue's title"},
			cmdline.Completing(revisions, &cli.StringFlag{Name: "base", Usage: "start a new branch at `REV`, not the default branch"}),
			&cli.BoolFlag{Name: "no-install", Usage: "do not install dependencies, nor run worktree.setup"},
			&cli.BoolFlag{Name: "no-build", Usage: "do not build"},
			&cli.BoolFlag{Name: "dry-run", Usage: "print the plan and change nothing"},
		}, launchFlags()),
		Action: action(0, 1, createWorktree),
	}
}

func createWorktree(ctx context.Context, c *call) error {
	if c.Dash != 0 && c.Arg(0) == "help" {
		c.Out.Printf("%s", c.Command.Help(c.CalledAs()))
		return nil
	}
	if len(c.Args) == 0 {
		c.Err.Printf("%s", c.Command.Help(c.CalledAs()))
		return errs.Exit(errs.ExitFailed)
	}
	project, launcher, err := openLauncher(ctx, c)
	if err != nil {
		return err
	}
	if err := refuseMistypedCommand(ctx, c); err != nil {
		return err
	}
	options := worktree.CreateOptions{
		Target: c.Arg(0), Slug: c.flag.String("slug"), Base: c.flag.String("base"),
		NoInstall: c.flag.Bool("no-install"), NoBuild: c.flag.Bool("no-build"), Agreed: c.flag.Bool("yes"),
	}
	if c.flag.Bool("dry-run") {
		return previewWorktree(ctx, c, project, launcher, options)
	}
	workspace, err := project.Create(ctx, options)
	if err != nil {
		return err
	}
	return showAndLaunch(ctx, c, launcher, workspace)
}

// refuseMistypedCommand keeps `devtool worktree lsit` from making a branch called lsit.
func refuseMistypedCommand(ctx context.Context, c *call) error {
	word := c.Arg(0)
	meant := slices.IndexFunc(c.Command.Subcommands, func(sub *cmdline.Command) bool { return isTypoOf(word, sub.Name) })
	if meant < 0 || c.Dash == 0 { // after "--", it is a branch
		return nil
	}
	known, err := c.app.KnowsBranch(ctx, word)
	if err != nil || known {
		return err
	}
	return errs.Errorf("%q is not a command or a branch", word).
		WithHint("did you mean `%s %s`? For a new branch, write `%[1]s -- %[3]s`", c.CalledAs(), c.Command.Subcommands[meant].Name, word)
}

// isTypoOf reports whether word is name with one wrong letter, or with its letters in another order.
func isTypoOf(word, name string) bool {
	letters := func(s string) string { return string(slices.Sorted(slices.Values([]byte(s)))) }
	return levenshtein.ComputeDistance(word, name) <= 1 || letters(word) == letters(name)
}

func previewWorktree(
	ctx context.Context, c *call, project *worktree.Project, launcher *worktree.Launcher, options worktree.CreateOptions,
) error {
	preview, err := project.Preview(ctx, options)
	if err != nil {
		return err
	}
	if launch := launcher.Describe(); launch != "" {
		preview.Steps = append(preview.Steps, launch)
	}
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, preview)
	}
	c.Out.Printf("branch  %s\nfolder  %s\n", words.Safe(preview.Branch), words.Safe(preview.Path))
	for _, step := range preview.Steps {
		c.Out.Printf("step    %s\n", words.Safe(step))
	}
	c.Err.Printf("Nothing was changed.\n")
	return nil
}
