package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"devtool/internal/cmdline"
	"devtool/internal/pane"
	"devtool/internal/ui"
	"devtool/internal/words"
)

const stateHelp = `A pane is active while something runs in it, inactive at a prompt, and orphaned
when it is gone. It needs input only while a question is on its screen.

`

func orcStatusCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "status",
		Usage:       "Show what a pane is doing",
		ArgsUsage:   "TARGET",
		Args:        []cmdline.Values{paneTargets},
		Description: stateHelp + cmdline.Examples("devtool pane orc status bd-42 --json"),
		Flags:       targetFlags(jsonFlag()),
		Action:      paneAction(1, 1, showPaneStatus),
	}
}

type paneStatusJSON struct {
	State        pane.Activity `json:"state"`
	NeedsInput   bool          `json:"needsInput"`
	Program      string        `json:"program,omitempty"`
	LastActivity time.Time     `json:"lastActivity,omitzero"`
	IdleSeconds  *int          `json:"idleSeconds,omitempty"`
	Dialog       *pane.Dialog  `json:"dialog,omitempty"`
}

func newPaneStatusJSON(s pane.Status) paneStatusJSON {
	j := paneStatusJSON{State: s.Activity, NeedsInput: s.NeedsInput, Dialog: s.Dialog}
	if s.Activity != pane.Orphaned {
		j.Program = s.Foreground.Name()
		j.LastActivity = s.LastActivity.UTC()
		j.IdleSeconds = new(int(s.Idle().Seconds()))
	}
	return j
}

func paneStateText(s pane.Status) string {
	if s.NeedsInput {
		return string(s.Activity) + ", needs input"
	}
	return string(s.Activity)
}

func describePaneStatus(s pane.Status) string {
	if s.Dialog != nil {
		return fmt.Sprintf("%s (%s)", paneStateText(s), s.Dialog.Title)
	}
	return paneStateText(s)
}

func sinceActivity(s pane.Status) string { return words.Age(s.Idle()) + " ago" }

// observedTarget is findTarget for a command to which a worker's lost pane is an answer.
func observedTarget(ctx context.Context, c *call) (*pane.Target, error) {
	target, err := findTarget(ctx, c)
	if errors.Is(err, pane.ErrStale) && target != nil {
		return target, nil
	}
	return target, err
}

func showPaneStatus(ctx context.Context, c *call) error {
	target, err := observedTarget(ctx, c)
	if err != nil {
		return err
	}
	status, err := target.Status(ctx)
	if err != nil {
		return err
	}
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, struct {
			targetJSON
			paneStatusJSON
		}{newTargetJSON(target), newPaneStatusJSON(status)})
	}
	c.Out.Printf("%s: %s", words.Safe(target.String()), paneStateText(status))
	if status.Activity != pane.Orphaned {
		c.Out.Printf("; %s, last activity %s", words.Safe(status.Foreground.Name()), sinceActivity(status))
	}
	c.Out.Printf("\n")
	if status.Dialog != nil {
		for line := range strings.SplitSeq(status.Dialog.Text, "\n") {
			c.Out.Printf("  %s\n", words.Safe(line))
		}
	}
	return nil
}
