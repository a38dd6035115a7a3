package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/pane"
	"devtool/internal/ui"
	"devtool/internal/words"
)

func paneWaitCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "wait",
		Usage:       "Wait until panes stop working, and say why they did",
		ArgsUsage:   "TARGET...",
		Args:        []cmdline.Values{paneTargets},
		RepeatsLast: true,
		Description: stateHelp + "Exits 124 on time-out.\n\n" +
			cmdline.Examples("devtool pane wait bd-42", "devtool pane wait 12 13 14 --any --timeout 10m --json"),
		Flags: paneFlags(
			&cli.BoolFlag{Name: "any", Usage: "return as soon as one of them stops"},
			timeoutFlag("stop waiting after `TIME`", "0"), jsonFlag(),
		),
		Action: paneAction(1, cmdline.AnyNumber, waitForPanes),
	}
}

type waitedJSON struct {
	Target string `json:"target"`
	targetJSON
	paneStatusJSON
	Stopped bool `json:"stopped"`
}

func waitForPanes(ctx context.Context, c *call) error {
	timeout, err := timeoutOf(c)
	if err != nil {
		return err
	}
	var targets []*pane.Target
	for _, name := range c.Args {
		target, err := observedTarget(ctx, c, name)
		if err != nil {
			return err
		}
		targets = append(targets, target)
	}
	waited, err := pane.Wait(ctx, targets, c.flag.Bool("any"), timeout)
	timedOut := errors.Is(err, pane.ErrTimeout)
	if err != nil && !timedOut {
		return err
	}
	var verdict error
	if timedOut {
		c.Err.Printf("❌ %s\n", words.Safe(err.Error()))
		verdict = errs.Exit(exitTimedOut)
	}
	result := struct {
		Workers  []waitedJSON `json:"workers"`
		TimedOut bool         `json:"timedOut"`
	}{TimedOut: timedOut}
	for _, w := range waited {
		result.Workers = append(result.Workers, waitedJSON{w.Target.Name, newTargetJSON(w.Target), newPaneStatusJSON(w.Status), w.Stopped})
		if !c.flag.Bool("json") && (w.Stopped || timedOut) {
			c.Out.Printf("%s: %s\n", words.Safe(w.Target.Name), words.Safe(describePaneStatus(w.Status)))
		}
	}
	if c.flag.Bool("json") {
		return cmp.Or(ui.WriteJSON(c.Out, result), verdict)
	}
	return verdict
}
