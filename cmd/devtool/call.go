package main

import (
	"context"
	"errors"

	"github.com/urfave/cli/v2"

	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/ui"
)

// call is one run of a command: its streams, arguments and flags, and the
// repository and configuration, each found on first use.
type call struct {
	*ui.Terminal
	*commandLine
	flag *cli.Context

	openRepo *git.Repo
	loaded   *config.Config
}

type callKey struct{}

// action makes a command's Action from a function that takes between least
// and most positionals.
func action(least, most int, run func(context.Context, *call) error) cli.ActionFunc {
	return func(flags *cli.Context) error {
		c := flags.Context.Value(callKey{}).(*call)
		c.flag = flags
		if err := c.wantArgs(least, most); err != nil {
			return err
		}
		return run(flags.Context, c)
	}
}

// arg is the positional at i, or "" when there are fewer.
func (c *call) arg(i int) string {
	if i >= len(c.args) {
		return ""
	}
	return c.args[i]
}

// repo is the repository of the current folder.
func (c *call) repo(ctx context.Context) (repo *git.Repo, err error) {
	if c.openRepo == nil {
		c.openRepo, err = git.Open(ctx)
	}
	return c.openRepo, err
}

// optionalRepo is repo for a command that also works outside one: it gives nil there.
func (c *call) optionalRepo(ctx context.Context) (*git.Repo, error) {
	repo, err := c.repo(ctx)
	if errors.Is(err, git.ErrNoRepo) {
		return nil, nil
	}
	return repo, err
}

// config is the effective configuration, in or outside a repository.
func (c *call) config(ctx context.Context) (*config.Config, error) {
	if c.loaded != nil {
		return c.loaded, nil
	}
	repo, err := c.optionalRepo(ctx)
	if err == nil {
		c.loaded, err = config.Load(ctx, repo)
	}
	return c.loaded, err
}

// project is repo and config together.
func (c *call) project(ctx context.Context) (*git.Repo, *config.Config, error) {
	repo, err := c.repo(ctx)
	if err != nil {
		return nil, nil, err
	}
	cfg, err := c.config(ctx)
	return repo, cfg, err
}

func jsonFlag() cli.Flag { return &cli.BoolFlag{Name: "json", Usage: "print JSON"} }

func yesFlag() cli.Flag {
	return &cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "do not ask"}
}

// confirm asks the question unless --yes was given. A no ends the command with status 1.
func (c *call) confirm(ctx context.Context, question string) error {
	if c.flag.Bool("yes") {
		return nil
	}
	yes, err := c.Confirm(ctx, question, "--yes")
	if err == nil && !yes {
		c.Err.Printf("Nothing was changed.\n")
		return ui.Exit(ui.ExitRefused)
	}
	return err
}
