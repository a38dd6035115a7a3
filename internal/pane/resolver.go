package pane

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/tmux"
	"devtool/internal/trace"
	"devtool/internal/words"
)

// Find resolves name for a caller that goes on to act. A worker costs no tmux
// call here, since the act itself checks the pane. With ErrStale it also
// returns the target, which refuses everything and whose Status is Orphaned.
func (c *Client) Find(ctx context.Context, name string) (*Target, error) {
	t, err := c.find(ctx, name, false)
	if err == nil && t.Worker != nil && t.Slot.Mark == "" {
		err = t.markSlot(ctx)
	}
	return t, err
}

// Resolve resolves name and checks the pane. It changes nothing.
func (c *Client) Resolve(ctx context.Context, name string) (*Target, error) {
	t, err := c.find(ctx, name, true)
	if err == nil && t.Slot.Mark != "" { // tmux has not been asked yet
		err = t.Check(ctx)
	}
	return t, err
}

func (c *Client) find(ctx context.Context, name string, readOnly bool) (*Target, error) {
	if name == "" {
		return nil, errs.Errorf("the target is empty").WithHint("name a worker, a session or a pane; %s lists the workers", c.command("workers"))
	}
	if tmux.IsPaneID(name) {
		trace.Printf("resolve: %q is a raw pane id", name)
		return c.findInTmux(ctx, name, nil)
	}
	s, err := c.Registry.load()
	if err != nil {
		return nil, err
	}
	trace.Printf("resolve: %q is no pane id; %s has %s", name, s.path, words.Count(len(s.records), "worker"))
	w, slot, err := c.findSlot(ctx, s, name)
	if err != nil {
		return nil, err
	}
	if w == nil {
		trace.Printf("resolve: %q is no worker", name)
		t, err := c.findInTmux(ctx, name, s.names())
		if t != nil {
			if err := c.refuseIssueNumber(ctx, t); err != nil {
				return nil, err
			}
		}
		return t, err
	}
	server := c.serverOf(w)
	trace.Printf("resolve: %q is worker %s, index %d: pane %s on %s", name, w.ID, slot.Index, slot.PaneID, server.Socket)
	ref := tmux.Ref{Socket: server.Socket, ID: slot.PaneID, Mark: slot.Mark}
	t := c.workerTarget(w, slot, tmux.Pane{Session: w.Session, Ref: ref})
	t.readOnly = readOnly
	if slot.Mark != "" {
		return t, nil
	}
	return t, t.findUnmarked(ctx, s, server)
}

// refuseIssueNumber keeps the number of an issue whose worker is gone from reaching a session, which tmux numbers too.
func (c *Client) refuseIssueNumber(ctx context.Context, t *Target) error {
	number, _, _ := strings.Cut(t.Name, ":")
	if c.NumbersAreIssues == nil || !isNumber(number) || number == "0" {
		return nil
	}
	isIssue, err := c.NumbersAreIssues(ctx)
	if err != nil || !isIssue {
		return err
	}
	return refuse(ErrUnknown, "Issue %s has no worker in this repository.", number).
		WithHint("Start one with 'devtool worktree %s --launch tmux'. For the tmux session of that name, give its pane: %s.", number, t.Pane.ID)
}

// findUnmarked asks tmux for the pane of a slot that term wrote.
func (t *Target) findUnmarked(ctx context.Context, s *snapshot, server tmux.Server) error {
	panes, err := server.List(ctx)
	if err != nil {
		return t.explain(ctx, tmux.View{}, err)
	}
	p, found := s.locate(t.Worker, t.Slot, panes)
	if found && !p.Dead {
		t.Pane = p
		return nil
	}
	_, hasPrimary := s.locate(t.Worker, t.Worker.Panes[0], panes)
	if !hasPrimary && t.Worker.Socket == "" {
		t.readOnly = true // this may not be its server
	}
	idInUse := slices.ContainsFunc(panes, func(p tmux.Pane) bool { return p.ID == t.Slot.PaneID })
	return t.reportGone(ctx, idInUse && !found)
}

func (c *Client) workerTarget(w *Worker, slot Slot, p tmux.Pane) *Target {
	return &Target{Name: w.Address(slot.Index), Via: ViaWorker, Pane: p, Worker: w, Slot: slot, client: c}
}

// findSlot reads name as WORKER:INDEX, then as WORKER. The worker is nil for neither.
func (c *Client) findSlot(ctx context.Context, s *snapshot, name string) (*Worker, Slot, error) {
	if colon := strings.LastIndexByte(name, ':'); colon > 0 && isNumber(strings.TrimPrefix(name[colon+1:], "-")) {
		w, err := c.findWorker(ctx, s, name[:colon])
		if err != nil {
			return nil, Slot{}, err
		}
		if w != nil {
			slot, err := c.slotAt(w, name[colon+1:])
			return w, slot, err
		}
	}
	w, err := c.findWorker(ctx, s, name)
	if w == nil {
		return nil, Slot{}, err
	}
	return w, w.Panes[0], nil
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func (c *Client) slotAt(w *Worker, index string) (Slot, error) {
	var valid []string
	for _, slot := range w.Panes {
		if strconv.Itoa(slot.Index) == index {
			return slot, nil
		}
		valid = append(valid, w.ID+":"+strconv.Itoa(slot.Index))
	}
	return Slot{}, refuse(ErrUnknown, "Worker %s has no pane %s.", w.ID, index).
		WithHint("Valid: %s. Run %s to add one.", strings.Join(valid, ", "), c.command("split", w.ID))
}

// findWorker goes by name, then by task number within the current repository.
func (c *Client) findWorker(ctx context.Context, s *snapshot, name string) (*Worker, error) {
	w, err := s.worker(name)
	if w != nil || err != nil {
		return w, err
	}
	if c.RepoPath == nil || !isNumber(name) {
		return nil, nil
	}
	return c.findByTask(ctx, s, name)
}

// findByTask asks for the repository last, since that costs a git process.
func (c *Client) findByTask(ctx context.Context, s *snapshot, task string) (*Worker, error) {
	workers, err := s.workers()
	workers = slices.DeleteFunc(workers, func(w *Worker) bool { return w.TaskID != task || w.RepoPath == "" })
	if len(workers) == 0 {
		return nil, err
	}
	repo, err := c.RepoPath(ctx)
	if repo == "" {
		return nil, err
	}
	workers = slices.DeleteFunc(workers, func(w *Worker) bool { return realPath(w.RepoPath) != realPath(repo) })
	switch len(workers) {
	case 0:
		return nil, nil
	case 1:
		return workers[0], nil
	}
	var names []string
	for _, w := range workers {
		names = append(names, w.ID)
	}
	return nil, ambiguous(task, names)
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// findInTmux resolves what is no worker. workers are names to suggest.
func (c *Client) findInTmux(ctx context.Context, name string, workers []string) (*Target, error) {
	panes, err := c.Server.List(ctx)
	if errors.Is(err, tmux.ErrNoServer) {
		unknown := refuse(ErrUnknown, "Target '%s' not found: %v.", name, err)
		unknown.Code = errs.ExitFailed
		return nil, unknown.WithHint("Start tmux, or name another server with --socket. %s", c.unknown(name, workers, nil).Hint)
	}
	if err != nil {
		return nil, err
	}
	via, matches := match(name, panes)
	trace.Printf("resolve: as %s, %q matches %d of %s on %s", via, name, len(matches), words.Count(len(panes), "pane"), c.Server.Socket)
	if len(matches) == 0 {
		return nil, c.unknown(name, workers, panes)
	}
	if len(matches) > 1 {
		return nil, ambiguous(name, describeWindows(matches))
	}
	t := &Target{Name: name, Via: via, Pane: matches[0], client: c}
	if t.Pane.Dead {
		return t, t.deadError()
	}
	return t, nil
}
