package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"devtool/hooks"
	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/run"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/redact"
)

func hooksCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "hooks",
		Usage:       "Install, remove and inspect the git hooks",
		Description: cmdline.Examples("devtool hooks install", "devtool hooks status"),
		Subcommands: []*cmdline.Command{{
			Name:        "install",
			Usage:       "Install the hooks, beside any that are there",
			Description: cmdline.Examples("devtool hooks install", "devtool hooks install --global"),
			Flags:       []cli.Flag{globalHooksFlag("install them for every repository of yours")},
			Action:      action(0, 0, installHooks),
		}, {
			Name:        "uninstall",
			Usage:       "Remove the hooks and the filter, and give back the earlier hooks",
			Description: cmdline.Examples("devtool hooks uninstall", "devtool hooks uninstall --global"),
			Flags:       []cli.Flag{globalHooksFlag("remove the hooks that serve every repository of yours")},
			Action:      action(0, 0, uninstallHooks),
		}, {
			Name:        "status",
			Usage:       "Say whether each hook would really run here",
			Description: "Exits 1 when one would not.\n\n" + cmdline.Examples("devtool hooks status"),
			Flags:       []cli.Flag{jsonFlag()},
			Action:      action(0, 0, hooksStatus),
		}, hooksRunCommand()},
	}
}

// ownPath is how a hook should name this binary. The name on PATH is preferred,
// as a package manager keeps that link in place when it upgrades.
func ownPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if onPath, err := run.LookPath("devtool"); err == nil && filepath.IsAbs(onPath) {
		a, errA := os.Stat(self)
		b, errB := os.Stat(onPath)
		if errA == nil && errB == nil && os.SameFile(a, b) {
			return onPath, nil
		}
	}
	return self, nil
}

// putHooks installs hooks that run this binary.
func (c *call) putHooks(ctx context.Context) (hooks.Changes, error) {
	binary, err := ownPath()
	if err != nil {
		return hooks.Changes{}, err
	}
	if c.flag.Bool("global") {
		return hooks.InstallGlobal(ctx, binary)
	}
	repo, err := c.app.Repo(ctx)
	if err != nil {
		return hooks.Changes{}, err
	}
	changes, err := hooks.Install(ctx, repo, binary)
	if err != nil {
		return changes, err
	}
	cfg, err := c.app.Config(ctx)
	if err != nil {
		changes.Notes = append(changes.Notes, "the configuration does not load, so the filter was left as it is")
		return changes, nil //nolint:nilerr // the hooks are in place, and will report it
	}
	_, err = redact.SetFilter(ctx, repo, cfg, binary)
	return changes, err
}

func (c *call) printChanges(verb string, files, notes []string) {
	for _, file := range files {
		c.Out.Printf("%s %s\n", verb, words.Safe(file))
	}
	for _, note := range notes {
		c.Err.Printf("note: %s\n", words.Safe(note))
	}
}

func installHooks(ctx context.Context, c *call) error {
	changes, err := c.putHooks(ctx)
	c.printChanges("Wrote", changes.Files, changes.Notes)
	if err == nil && len(changes.Files) == 0 {
		c.Out.Printf("The hooks are installed already.\n")
	}
	return err
}

func uninstallHooks(ctx context.Context, c *call) error {
	if c.flag.Bool("global") {
		return uninstallGlobalHooks(ctx, c)
	}
	repo, err := c.app.Repo(ctx)
	if err != nil {
		return err
	}
	changes, err := hooks.Uninstall(ctx, repo)
	if err == nil {
		err = removeFilter(ctx, repo, &changes)
	}
	c.printChanges("Took devtool out of", changes.Files, changes.Notes)
	if err == nil && len(changes.Files) == 0 {
		c.Out.Printf("No hook of devtool's is installed in this repository.\n")
	}
	return err
}

func removeFilter(ctx context.Context, repo *git.Repo, changes *hooks.Changes) error {
	if set, err := repo.HasFilter(); err != nil || !set {
		return err
	}
	changes.Files = append(changes.Files, repo.AttributesFile())
	changes.Notes = append(changes.Notes, "redacted files keep their real values, so they show as modified; take care not to commit them")
	return redact.RemoveFilter(ctx, repo)
}

func hooksStatus(ctx context.Context, c *call) error {
	repo, cfg, err := c.app.Project(ctx)
	if err != nil {
		return err
	}
	states, err := hooks.Status(ctx, repo, cfg.Hooks.Skip)
	if err != nil {
		return err
	}
	rows := [][]string{{"HOOK", "RUNS", "DETAIL"}}
	var fixes []string
	for _, state := range states {
		rows = append(rows, []string{state.Hook, map[bool]string{true: "yes", false: "no"}[state.Runs], state.Detail})
		if !state.Runs && !slices.Contains(fixes, state.Fix) {
			fixes = append(fixes, state.Fix)
		}
	}
	if c.flag.Bool("json") {
		err = ui.WriteJSON(c.Out, struct {
			Hooks []hooks.State `json:"hooks"`
		}{states})
	} else {
		c.Out.Table(rows)
	}
	for _, fix := range fixes {
		c.Hintf("%s", fix)
	}
	if err == nil && fixes != nil {
		return errs.Exit(errs.ExitRefused)
	}
	return err
}
