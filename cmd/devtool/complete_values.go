package main

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"devtool/hooks"
	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/ui"
	"devtool/release"
)

// values are the candidates for a placeholder of the help. They come from
// files and from git: nothing here asks tmux or the network, or writes.
func (c *call) values(ctx context.Context, placeholder string) (found []candidate) {
	var err error
	switch placeholder {
	case "FILE", "PATH":
		found = plainWords(anyFile)
	case "DIR":
		found = plainWords(anyFolder)
	case "HOOK":
		found = plainWords(hooks.Names()...)
	case "RUNTIME":
		found = plainWords(agent.Names()...)
	case "IDS":
		found = c.gateCandidates(ctx)
	case "TARGET", "WORKER":
		found, err = c.workerCandidates(placeholder == "TARGET")
	case "ISSUE":
		found, err = c.worktreeCandidates(ctx)
	case "REF":
		found, err = c.sessionCandidates(ctx)
	case "REV", "RANGE":
		found, err = c.revisionCandidates(ctx)
	default:
		if strings.Contains(strings.Trim(placeholder, "|"), "|") {
			found = plainWords(strings.Split(placeholder, "|")...)
		}
	}
	if err != nil {
		ui.Debugf("complete: %v", err) // a message would land in the middle of the user's line
	}
	return found
}

func plainWords(words ...string) (found []candidate) {
	for _, word := range words {
		found = append(found, candidate{word: word})
	}
	return found
}

func (c *call) gateCandidates(ctx context.Context) []candidate {
	var settings config.Release
	if cfg, err := c.config(ctx); err == nil {
		settings = cfg.Release
	}
	return plainWords(release.GateIDs(settings)...)
}

func (c *call) workerCandidates(splits bool) (found []candidate, err error) {
	client, err := c.panes()
	if err != nil {
		return nil, err
	}
	workers, err := client.Registry.Workers()
	for _, worker := range workers {
		found = append(found, candidate{worker.ID, worker.Worktree})
		for _, slot := range worker.Panes {
			if splits && slot.Index > 0 {
				found = append(found, candidate{worker.Address(slot.Index), "split"})
			}
		}
	}
	return found, err
}

func (c *call) worktreeCandidates(ctx context.Context) (found []candidate, err error) {
	project, err := c.worktrees(ctx)
	if err != nil {
		return nil, err
	}
	listings, err := project.Names(ctx)
	for _, l := range listings {
		if l.Issue != 0 {
			found = append(found, candidate{strconv.Itoa(l.Issue), cmp.Or(l.Title, l.Branch)})
		} else if l.Branch != "" && !l.Main {
			found = append(found, candidate{l.Branch, l.Path})
		}
	}
	return found, err
}

func (c *call) sessionCandidates(ctx context.Context) (found []candidate, err error) {
	sessions, err := c.sessions(ctx)
	if err != nil {
		return nil, err
	}
	known, err := sessions.Known()
	for _, session := range known {
		found = append(found, candidate{session.Ref, session.Runtime + " in " + session.Dir})
	}
	return found, err
}

func (c *call) revisionCandidates(ctx context.Context) (found []candidate, err error) {
	repo, err := c.repo(ctx)
	if err != nil {
		return nil, err
	}
	tips, err := repo.BranchTips(ctx, "refs/heads/", "refs/remotes/", "refs/tags/")
	for _, ref := range slices.Sorted(maps.Keys(tips)) {
		_, name, _ := strings.Cut(strings.TrimPrefix(ref, "refs/"), "/")
		found = append(found, candidate{word: name})
	}
	return found, err
}
