package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/ui"
)

// commands is the whole command line, in the order that help shows it.
func commands() []*cli.Command {
	return slices.Concat(
		[]*cli.Command{initCommand(), statusCommand(), doctorCommand()},
		worktreeCommands(), paneCommands(), agentCommands(), relayCommands(),
		[]*cli.Command{redactCommand(), hooksCommand()}, checklistCommands(), releaseCommands(),
		[]*cli.Command{configCommand(), trustCommand(), completionCommand(), versionCommand(), manCommand(), completeCommand()},
	)
}

func rootCommand() *cli.Command {
	return &cli.Command{
		Name:        "devtool",
		Usage:       "Run many branches and coding agents at once",
		Description: examples("devtool init", "devtool worktree 123", "devtool help redact scan"),
		Subcommands: commands(),
	}
}

// eachCommand visits command and all below it, with their full names.
func eachCommand(name string, command *cli.Command, visit func(string, *cli.Command)) {
	visit(name, command)
	for _, sub := range command.VisibleCommands() {
		eachCommand(name+" "+sub.Name, sub, visit)
	}
}

// execute runs one command line.
func execute(ctx context.Context, terminal *ui.Terminal, argv []string) error {
	root, args := rootCommand(), argv[1:]
	linked := strings.TrimSuffix(filepath.Base(argv[0]), ".exe") == "term"
	if linked {
		args = append([]string{"term"}, args...)
	}
	line, err := parseCommandLine(root, args, linked)
	if err != nil {
		return err
	}
	if line.debug {
		ui.EnableDebug()
	}
	for _, dir := range line.dirs {
		if err := os.Chdir(dir); err != nil {
			return ui.Errorf("cannot use -C: %w", err)
		}
	}
	if line.help {
		printHelp(terminal.Out, line.calledAs(), line.command)
		return nil
	}
	if line.command.Action == nil {
		printHelp(terminal.Err, line.calledAs(), line.command)
		return ui.Exit(ui.ExitFailed)
	}
	c := &call{Terminal: terminal, commandLine: line}
	// The app is the chosen command alone, and sees only its flags. Given the
	// arguments too, urfave/cli would take "help" or "h" among them for a request.
	app := &cli.App{
		Name: root.Name, Flags: line.command.Flags, Action: line.command.Action,
		HideHelp: true, HideVersion: true, DisableSliceFlagSeparator: true,
		Writer: terminal.Out, ErrWriter: terminal.Err,
		OnUsageError:   func(_ *cli.Context, err error, _ bool) error { return line.usageError("%v", err) },
		ExitErrHandler: func(*cli.Context, error) {}, // main chooses the status
	}
	return app.RunContext(context.WithValue(ctx, callKey{}, c), append([]string{root.Name}, line.flags...))
}
