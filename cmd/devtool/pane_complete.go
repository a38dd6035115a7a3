package main

import (
	"context"

	"devtool/internal/app"
	"devtool/internal/cmdline"
)

// workerIDs completes a worker.
func workerIDs(_ context.Context, line *cmdline.Line) ([]cmdline.Candidate, error) {
	return workerCandidates(line, false)
}

// paneTargets completes a worker, or one of its splits.
func paneTargets(_ context.Context, line *cmdline.Line) ([]cmdline.Candidate, error) {
	return workerCandidates(line, true)
}

func workerCandidates(line *cmdline.Line, splits bool) (found []cmdline.Candidate, err error) {
	client, err := completionApp(line).Panes(app.PaneOptions{})
	if err != nil {
		return nil, err
	}
	workers, err := client.Registry.Workers()
	for _, worker := range workers {
		found = append(found, cmdline.Candidate{Word: worker.ID, Description: worker.Worktree})
		for _, slot := range worker.Panes {
			if splits && slot.Index > 0 {
				found = append(found, cmdline.Candidate{Word: worker.Address(slot.Index), Description: "split"})
			}
		}
	}
	return found, err
}
