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

const stateHelp = `A pane is working while something runs in it, blocked while it waits for a
permission or an answer, done at a prompt, and crashed or orphaned once its
program has gone.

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
	Phase        pane.Phase    `json:"phase"`
	WaitingFor   pane.Need     `json:"waiting_for"`
	WaitingSince time.Time     `json:"waiting_since,omitzero"`
	ExitStatus   int           `json:"exitStatus,omitempty"` // of a program that crashed
	Program      string        `json:"program,omitempty"`
	LastActivity time.Time     `json:"lastActivity,omitzero"`
	IdleSeconds  *int          `json:"idleSeconds,omitempty"`
	Dialog       *pane.Dialog  `json:"dialog,omitempty"`
}

func newPaneStatusJSON(s pane.Status) paneStatusJSON {
	j := paneStatusJSON{
		State: s.Activity, NeedsInput: s.NeedsInput, Dialog: s.Dialog, ExitStatus: s.ExitStatus,
		Phase: s.Phase, WaitingFor: s.WaitingFor, WaitingSince: s.WaitingSince.UTC(),
	}
	if s.Activity != pane.Orphaned {
		j.Program = s.Foreground.Name()
		j.LastActivity = s.LastActivity.UTC()
		j.IdleSeconds = new(int(s.Idle().Seconds()))
	}
	return j
}

// paneStateText is the phase, and the reason for it.
func paneStateText(s pane.Status) string {
	switch s.WaitingFor {
	case pane.NeedsPermission:
		return "blocked, needs permission"
	case pane.NeedsAnswer:
		return "blocked, asks a question"
	case pane.NeedsReply:
		return "done, waits for a reply"
	}
	if s.Phase == pane.Crashed {
		return fmt.Sprint("crashed with status ", s.ExitStatus)
	}
	return string(s.Phase)
}

func describePaneStatus(s pane.Status) string {
	if s.Dialog != nil {
		return fmt.Sprintf("%s (%s)", paneStateText(s), s.Dialog.Title)
	}
	return paneStateText(s)
}

func sinceActivity(s pane.Status) string { return words.Age(s.Idle()) + " ago" }

// observedTarget is findTarget for a command to which a worker's lost pane is an answer.
func observedTarget(ctx context.Context, c *call, name string) (*pane.Target, error) {
	client, err := c.app.Panes(paneOptions(c))
	if err != nil {
		return nil, err
	}
	target, err := client.Find(ctx, name)
	if errors.Is(err, pane.ErrStale) && target != nil {
		return target, nil
	}
	return target, err
}

func showPaneStatus(ctx context.Context, c *call) error {
	target, err := observedTarget(ctx, c, c.Arg(0))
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
