package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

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
		Name:        "worktree",
		Usage:       "Make or resume the built, isolated workspace of an issue",
		ArgsUsage:   "ISSUE...",
		RepeatsLast: true,
		Args:        []cmdline.Values{worktreeNames},
		Description: "ISSUE is 123, '#123', pr:123, an issue or pull-request URL, or a branch name.\n" +
			"With --prompt alone, the branch is named after the prompt's first words.\n" +
			"Each path goes to stdout. Run it again to carry on after a failure.\n\n" +
			cmdline.Examples("devtool worktree 123", "devtool worktree 12 13 14 --agent claude",
				`devtool worktree cache --prompt "Cache the price list"`, "devtool worktree pr:456 --no-launch",
				"devtool worktree spike/cache --base v2.1.0 --dry-run"),
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "slug", Usage: "name the branch with `WORDS`, not the issue's title"},
			cmdline.Completing(revisions, &cli.StringFlag{Name: "base", Usage: "start a new branch at `REV`, not the default branch"}),
			&cli.BoolFlag{Name: "no-install", Usage: "do not install dependencies, nor run worktree.setup"},
			&cli.BoolFlag{Name: "no-build", Usage: "do not build"},
			&cli.BoolFlag{Name: "dry-run", Usage: "print the plan and change nothing"},
		}, launchFlags()),
		Action: action(0, cmdline.AnyNumber, createWorktrees),
	}
}

func createWorktrees(ctx context.Context, c *call) error {
	if c.Dash != 0 && c.Arg(0) == "help" {
		c.Out.Printf("%s", c.Command.Help(c.CalledAs()))
		return nil
	}
	prompt, err := promptText(ctx, c)
	if err != nil {
		return err
	}
	if len(c.Args) == 0 && prompt == "" {
		c.Err.Printf("%s", c.Command.Help(c.CalledAs()))
		return errs.Exit(errs.ExitFailed)
	}
	project, launcher, err := openLauncher(ctx, c, prompt)
	if err != nil {
		return err
	}
	targets, err := creationTargets(ctx, c, launcher, prompt)
	if err != nil {
		return err
	}
	// One that fails does not keep the others from starting.
	var failure error
	results := jsonResults{several: len(targets) > 1}
	for _, target := range targets {
		err := createWorktree(ctx, c, project, launcher, target, &results)
		if err != nil && failure != nil {
			c.PrintError(failure)
		}
		failure = cmp.Or(err, failure)
		if ctx.Err() != nil {
			break
		}
	}
	return cmp.Or(results.flush(c), failure)
}

// jsonResults prints one worktree's JSON at once, as a shell may keep us waiting, and gathers several into one document.
type jsonResults struct {
	several bool
	all     []json.RawMessage
}

func addJSON[T any](c *call, results *jsonResults, value T) error {
	if !results.several {
		return ui.WriteJSON(c.Out, value)
	}
	data, err := json.Marshal(value)
	results.all = append(results.all, data)
	return err
}

func (r *jsonResults) flush(c *call) error {
	if r.all == nil {
		return nil
	}
	return ui.WriteJSON(c.Out, struct {
		Worktrees []json.RawMessage `json:"worktrees"`
	}{r.all})
}

func creationTargets(ctx context.Context, c *call, launcher *worktree.Launcher, prompt string) ([]string, error) {
	several := len(c.Args) > 1
	switch {
	case len(c.Args) == 0:
		branch, err := c.app.BranchForPrompt(ctx, prompt)
		return []string{branch}, err
	case several && c.flag.IsSet("slug"):
		return nil, c.UsageError("--slug names one branch, so it takes one issue")
	case several && launcher.Waits():
		return nil, c.UsageError("a shell opens one worktree; for several, pass --launch tmux or --no-launch")
	}
	return c.Args, refuseMistypedCommand(ctx, c)
}

func createWorktree(
	ctx context.Context, c *call, project *worktree.Project, launcher *worktree.Launcher, target string, results *jsonResults,
) error {
	options := worktree.CreateOptions{
		Target: target, Slug: c.flag.String("slug"), Base: c.flag.String("base"),
		NoInstall: c.flag.Bool("no-install"), NoBuild: c.flag.Bool("no-build"), Agreed: c.flag.Bool("yes"),
	}
	if c.flag.Bool("dry-run") {
		return previewWorktree(ctx, c, project, launcher, options, results)
	}
	workspace, err := project.Create(ctx, options)
	if err != nil {
		return err
	}
	return showAndLaunch(ctx, c, launcher, workspace, results)
}

// commandsOfOtherTools would each become a branch, when they come before an issue.
const commandsOfOtherTools = "add new create make start open switch checkout co cd go del delete close finish done status show rebase push pr exec"

// refuseMistypedCommand keeps `devtool worktree lsit` from making a branch called lsit.
func refuseMistypedCommand(ctx context.Context, c *call) error {
	if c.NamesBareCommand() {
		return confirmBranchNamedAsCommand(ctx, c)
	}
	word, several := c.Arg(0), len(c.Args) > 1
	meant := slices.IndexFunc(c.Command.Subcommands, func(sub *cmdline.Command) bool {
		return (several || !sub.YieldsWhenBare) && isTypoOf(word, sub.Name) // alone, "async" and "fun" have always been branches
	})
	isOtherTools := several && slices.Contains(strings.Fields(commandsOfOtherTools), word)
	if meant < 0 && !isOtherTools || c.Dash == 0 { // after "--", it is a branch
		return nil
	}
	known, err := c.app.KnowsBranch(ctx, word)
	if err != nil || known {
		return err
	}
	advice := fmt.Sprintf("`%s --help` lists the commands.", c.CalledAs())
	if meant >= 0 {
		advice = fmt.Sprintf("did you mean `%s %s`?", c.CalledAs(), c.Command.Subcommands[meant].Name)
	}
	return errs.Errorf("%q is not a command or a branch", word).WithHint("%s For a new branch, write `%s -- %s`", advice, c.CalledAs(), word)
}

// isTypoOf reports whether word is name with one wrong letter, or with its letters in another order.
func isTypoOf(word, name string) bool {
	letters := func(s string) string { return string(slices.Sorted(slices.Values([]byte(s)))) }
	return levenshtein.ComputeDistance(word, name) <= 1 || letters(word) == letters(name)
}

func previewWorktree(
	ctx context.Context, c *call, project *worktree.Project, launcher *worktree.Launcher, options worktree.CreateOptions, results *jsonResults,
) error {
	preview, err := project.Preview(ctx, options)
	if err != nil {
		return err
	}
	if launch := launcher.Describe(); launch != "" {
		preview.Steps = append(preview.Steps, launch)
	}
	if c.flag.Bool("json") {
		return addJSON(c, results, preview)
	}
	c.Out.Printf("branch  %s\nfolder  %s\n", words.Safe(preview.Branch), words.Safe(preview.Path))
	for _, step := range preview.Steps {
		c.Out.Printf("step    %s\n", words.Safe(step))
	}
	c.Err.Printf("Nothing was changed.\n")
	return nil
}
