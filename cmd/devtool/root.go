package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/trace"
	"devtool/internal/ui"
)

// rootCommand is the whole command line, in the order that help shows it.
func rootCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "devtool",
		Usage:       "Run many branches and coding agents at once",
		Description: cmdline.Examples("devtool init", "devtool worktree 123", "devtool help redact scan"),
		Subcommands: slices.Concat(
			[]*cmdline.Command{initCommand(), checkCommand(), statusCommand(), doctorCommand()},
			worktreeCommands(), paneCommands(), agentCommands(), relayCommands(),
			[]*cmdline.Command{redactCommand(), hooksCommand()}, checklistCommands(), releaseCommands(),
			[]*cmdline.Command{configCommand(), trustCommand(), completionCommand(), versionCommand(), manCommand(), completeCommand()},
		),
	}
}

// linkName is the name under which the binary is `devtool pane`.
const linkName = "term"

func parseCommandLine(argv []string) (*cmdline.Line, error) {
	if strings.TrimSuffix(filepath.Base(argv[0]), ".exe") == linkName {
		return cmdline.ParseLinked(rootCommand(), linkName, argv[1:])
	}
	return cmdline.Parse(rootCommand(), argv[1:])
}

// execute runs one command line.
func execute(ctx context.Context, terminal *ui.Terminal, argv []string) error {
	line, err := parseCommandLine(argv)
	if err != nil {
		return err
	}
	if line.Debug {
		trace.Enable()
	}
	// As with git, -C moves the process, so that it holds for every path that was typed.
	for _, dir := range line.Dirs {
		if err := os.Chdir(dir); err != nil {
			return errs.Errorf("cannot use -C: %w", err)
		}
	}
	if line.Help {
		terminal.Out.Printf("%s", line.Command.Help(line.CalledAs()))
		return nil
	}
	if line.Command.Action == nil {
		terminal.Err.Printf("%s", line.Command.Help(line.CalledAs()))
		return errs.Exit(errs.ExitFailed)
	}
	return line.Run(context.WithValue(ctx, terminalKey{}, terminal))
}
