package main

import (
	"context"
	"os"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
	"devtool/internal/cmdline"
	"devtool/internal/config"
	"devtool/internal/run"
	"devtool/internal/words"
)

func agentSetupCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "setup",
		Usage:       "Add devtool's hook to an agent's settings, keeping what is there",
		ArgsUsage:   "RUNTIME",
		Args:        []cmdline.Values{cmdline.Words(agent.Names()...)},
		Description: cmdline.Examples("devtool agent setup claude", "devtool agent setup codex --remove"),
		Flags:       []cli.Flag{&cli.BoolFlag{Name: "remove", Usage: "take the hook out again"}},
		Action:      action(1, 1, setUpAgent),
	}
}

func setUpAgent(ctx context.Context, c *call) error {
	cfg, err := config.Load(ctx, nil) // the settings are the user's, whatever the folder
	if err != nil {
		return err
	}
	runtime, err := agent.Find(cfg, c.Arg(0))
	if err != nil {
		return err
	}
	var setup agent.Setup
	changed, unchanged := "Added the hook to", "The hook is already in"
	if c.flag.Bool("remove") {
		setup, err = runtime.RemoveHook()
		changed, unchanged = "Removed the hook from", "The hook is not in"
	} else {
		setup, err = runtime.AddHook(lastingPath())
	}
	switch {
	case err != nil:
		return err
	case !setup.Changed:
		c.Out.Printf("%s %s.\n", unchanged, words.Safe(setup.Path))
	default:
		c.Out.Printf("%s %s.\n", changed, words.Safe(setup.Path))
		if setup.Note != "" {
			c.Hintf("%s", setup.Note)
		}
	}
	return nil
}

// lastingPath names this program. It prefers the name on PATH, which outlives
// the versioned folder that a package manager links it to.
func lastingPath() string {
	self, err := os.Executable()
	if err != nil {
		return "devtool"
	}
	onPath, _ := run.LookPath("devtool")
	mine, _ := os.Stat(self)
	if theirs, err := os.Stat(onPath); err == nil && os.SameFile(mine, theirs) {
		return onPath
	}
	return self
}
