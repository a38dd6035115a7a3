// Command devtool carries a change from its worktree to its release. Each file
// here is one command: flags in, one call, output out.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"devtool/internal/errs"
	"devtool/internal/ui"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends us at once
	terminal := ui.NewTerminal(os.Stdin, os.Stdout, os.Stderr)
	err := execute(ctx, terminal, os.Args)
	if err == nil {
		err = terminal.Out.Failure()
	}
	os.Exit(exitStatus(terminal, err))
}

// exitStatus reports err and chooses the status for it.
func exitStatus(terminal *ui.Terminal, err error) int {
	if status, ok := errors.AsType[errs.Exit](err); ok || err == nil {
		return int(status)
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	terminal.PrintError(err)
	if e, ok := errors.AsType[*errs.Error](err); ok {
		return e.Code
	}
	return errs.ExitFailed
}
