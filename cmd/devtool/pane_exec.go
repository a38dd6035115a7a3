package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/pane"
	"devtool/internal/run"
	"devtool/internal/ui"
	"devtool/internal/words"
)

// The statuses that timeout(1) uses, which a command seldom has for its own.
const (
	exitTimedOut = 124
	exitNotRun   = 125
)

func paneExecCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "exec",
		Usage:     "Run a command at a pane's prompt and return its output and status",
		ArgsUsage: "TARGET COMMAND...",
		Args:      []cmdline.Values{paneTargets},
		Description: "One quoted word is a shell command; several are a program and its arguments.\n" +
			"Exits with the command's status, 124 on time-out, 125 if it could not run.\n\n" +
			cmdline.Examples("devtool pane exec bd-42:1 'go test ./... | tail'", "devtool pane exec bd-42:1 -q -t 10m -- make -j4"),
		Flags: targetFlags(
			&cli.BoolFlag{Name: "quiet", Aliases: []string{"q"}, Usage: "do not print the command's standard output"},
			timeoutFlag("interrupt the command after `TIME`", defaultTimeout), redactOutputFlag(), jsonFlag(),
		),
		Action: paneAction(2, cmdline.AnyNumber, execInPane),
	}
}

type execJSON struct {
	targetJSON
	ExitCode *int   `json:"exitCode"` // null after a time-out
	Stdout   string `json:"stdout"`
	Stderr   string `json:"stderr"`
	refusalJSON
}

func execInPane(ctx context.Context, c *call) error {
	if err := c.WantWhole(1); err != nil {
		return err
	}
	timeout, err := timeoutOf(c)
	if err != nil {
		return err
	}
	mask, err := outputMask(ctx, c)
	if err != nil {
		return &errs.Error{Err: err, Code: exitNotRun}
	}
	e := pane.Exec{Command: c.Arg(1), Stdout: c.Out, Stderr: c.Err, Timeout: timeout}
	var stdout, stderr bytes.Buffer
	if c.flag.Bool("json") || mask != nil { // half a secret matches no rule
		e.Stdout, e.Stderr = &stdout, &stderr
	}
	if len(c.Args) > 2 {
		var quoted []string
		for _, arg := range c.Args[1:] {
			quoted = append(quoted, run.Quote(arg))
		}
		e.Command = strings.Join(quoted, " ")
	}
	if c.flag.Bool("quiet") {
		e.Stdout = io.Discard
	}
	status := 0
	target, err := findTarget(ctx, c)
	if err == nil {
		status, err = target.Exec(ctx, e)
	}
	if mask != nil {
		stdout = *bytes.NewBufferString(mask(stdout.String()))
		stderr = *bytes.NewBufferString(mask(stderr.String()))
	}
	if mask != nil && !c.flag.Bool("json") {
		c.Out.Printf("%s", &stdout)
		c.Err.Printf("%s", &stderr)
	}
	if c.flag.Bool("json") && (err == nil || errors.Is(err, pane.ErrTimeout)) {
		result := execJSON{targetJSON: newTargetJSON(target), Stdout: stdout.String(), Stderr: stderr.String(), refusalJSON: refusalJSON{newErrorJSON(err)}}
		if err == nil {
			result.ExitCode = &status
		} else {
			err = answeredError{err}
		}
		_ = ui.WriteJSON(c.Out, result) // the stream keeps its failure
	}
	switch {
	case errors.Is(err, pane.ErrTimeout):
		return &errs.Error{Err: err, Code: exitTimedOut}
	case err != nil:
		return &errs.Error{Err: err, Code: exitNotRun}
	case status != 0:
		return errs.Exit(status)
	case c.Err.IsTerminal() && !c.flag.Bool("quiet"): // a program that reads stderr gets only the command's
		c.Err.Printf("✅ Ran in %s\n", words.Safe(target.String()))
	}
	return nil
}
