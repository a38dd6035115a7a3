package app

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"devtool/internal/agent"
	"devtool/internal/pane"
	"devtool/internal/proc"
	"devtool/internal/run"
	"devtool/internal/tmux"
	"devtool/worktree"
)

// occupancy is the panes and agent sessions at one moment.
type occupancy struct {
	client   *pane.Client
	sessions *agent.Sessions
	panes    []pane.Sighting
}

func (w worktreeWorkers) survey(ctx context.Context) (occupancy, error) {
	client, err := w.app.panesWith(w.cfg.Pane, PaneOptions{})
	if err != nil {
		return occupancy{}, err
	}
	sessions, err := agent.Open(w.cfg.Agent, client)
	if err != nil {
		return occupancy{}, err
	}
	panes, err := client.Survey(ctx)
	if errors.Is(err, run.ErrNotFound) { // without tmux there are no panes
		err = nil
	}
	return occupancy{client, sessions, panes}, err
}

// Working finds the agents that are in the middle of a turn in the folder. It leaves out
// the one that runs this command, which is waiting for it.
func (w worktreeWorkers) Working(ctx context.Context, path string) ([]worktree.WorkingAgent, error) {
	now, err := w.survey(ctx)
	if err != nil {
		return nil, err
	}
	known, err := now.sessions.Known()
	if err != nil {
		return nil, err
	}
	var working []worktree.WorkingAgent
	for _, seen := range now.panes {
		session := sessionIn(seen.Pane, known)
		inFolder := isInFolder(path, seen.Dir) || isInFolder(path, session.Dir) || isInFolder(path, worktreeOf(seen))
		if !inFolder || isOwnPane(seen.Pane) {
			continue
		}
		runtime, headless := now.sessions.RuntimeIn(seen.Pane)
		runtime = cmp.Or(session.Runtime, runtime)
		if seen.ShowsAgentAtWork() || headless || runtime != "" && isMidTurn(seen, session) {
			working = append(working, worktree.WorkingAgent{Runtime: runtime, Pane: addressOf(seen), Blocked: seen.Phase == pane.Blocked})
		}
	}
	for _, session := range known {
		if isInFolder(path, session.Dir) && worksUnseen(session) {
			working = append(working, worktree.WorkingAgent{Runtime: session.Runtime, Session: session.Ref})
		}
	}
	return working, nil
}

// isMidTurn judges a pane that runs an agent. A full screen that we cannot read counts as work,
// unless the agent's hook has said that the turn is over.
func isMidTurn(seen pane.Sighting, session agent.Session) bool {
	if seen.Phase != pane.Working {
		return seen.Phase == pane.Blocked
	}
	return session.MidTurn || seen.ReadsKeys() && !seen.IsBlank()
}

// worksUnseen reports whether a session is mid-turn outside tmux, where only its hooks tell.
func worksUnseen(session agent.Session) bool {
	if turn, headless := session.Turn.Running(); headless {
		return !isAncestor(turn.PID)
	}
	if session.IsHosted() {
		return session.WorksInDaemon() && !isAncestor(session.Host.PID)
	}
	process, open := session.Process.Running()
	return open && !session.Awaiting && !isAncestor(process.PID)
}

// sessionIn is the session whose agent the pane is running, or the zero one.
func sessionIn(p tmux.Pane, known []agent.Session) agent.Session {
	for _, session := range known {
		for _, place := range session.Places {
			if place.Pane.PID == p.PID && place.Staleness() == agent.Usable {
				return session
			}
		}
	}
	return agent.Session{}
}

func worktreeOf(seen pane.Sighting) string {
	if seen.Worker == nil {
		return ""
	}
	return seen.Worker.Worktree
}

func addressOf(seen pane.Sighting) string {
	if seen.Worker == nil {
		return seen.Pane.ID
	}
	return seen.Worker.Address(seen.Slot.Index)
}

func isOwnPane(p tmux.Pane) bool {
	self, inside := tmux.Enclosing()
	return inside && p.Socket == self.Socket && p.Is(self)
}

// isInFolder reports whether path is folder, or lies below it.
func isInFolder(folder, path string) bool {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// workersIn gives the workers that were started for the folder and, of those that were started
// for no worktree, the ones whose primary pane is in it now.
func (o occupancy) workersIn(folder string) (others, own []string, err error) {
	known, err := o.client.Registry.Workers()
	for _, worker := range known {
		home := worker.Worktree
		isOwn := false
		for _, seen := range o.panes {
			if seen.Worker == nil || seen.Worker.ID != worker.ID {
				continue
			}
			if seen.Slot.Index == 0 {
				home = cmp.Or(home, seen.Dir)
			}
			isOwn = isOwn || isOwnPane(seen.Pane)
		}
		switch {
		case !isInFolder(folder, home):
		case isOwn:
			own = append(own, worker.ID)
		default:
			others = append(others, worker.ID)
		}
	}
	return others, own, err
}

// CloseOthers closes the workers in the folder, all but the one that runs this command.
func (w worktreeWorkers) CloseOthers(ctx context.Context, path string) error {
	now, err := w.survey(ctx)
	if err != nil {
		return err
	}
	others, _, err := now.workersIn(path)
	if err != nil {
		return err
	}
	return now.kill(ctx, others)
}

// Close closes the workers in the folders. The one that runs this command goes last, as it takes us with it.
func (w worktreeWorkers) Close(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	now, err := w.survey(ctx)
	if err != nil {
		return err
	}
	var first, last []string
	for _, path := range paths {
		others, own, err := now.workersIn(path)
		if err != nil {
			return err
		}
		first = append(first, others...)
		last = append(last, own...)
	}
	return now.kill(ctx, slices.Concat(first, last))
}

func (o occupancy) kill(ctx context.Context, workers []string) error {
	var failures []error
	for _, id := range workers {
		_, err := o.client.Kill(ctx, id, nil)
		if !errors.Is(err, pane.ErrUnknown) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// isAncestor reports whether the process started this one, directly or not.
func isAncestor(pid int) bool {
	for parent := os.Getppid(); parent > 1; {
		if parent == pid {
			return true
		}
		process, _ := proc.Find(parent)
		parent = process.Parent
	}
	return false
}
