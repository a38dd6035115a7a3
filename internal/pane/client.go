// Package pane drives programs in tmux panes by worker name. It owns the worker
// registry and the one resolver of targets, and never acts on a pane without
// checking, in the same step, that it is still the one that was meant.
//
// The registry's format is that of term, an earlier tool whose files are still
// read. Its records have no mark; unmarked.go says when they are trusted.
package pane

import (
	"context"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"time"

	"devtool/internal/store"
	"devtool/internal/tmux"
)

// DefaultEnterDelay clears the 120 ms or so within which an agent takes Enter
// for part of a paste.
const DefaultEnterDelay = 200 * time.Millisecond

// Client finds and starts workers. It holds no state, and is safe for concurrent use.
type Client struct {
	Registry Registry
	// Server is where sessions are looked up and workers start. A worker remembers its own.
	Server tmux.Server
	// Session is the tmux session for new workers: "" for the one we run in, else DefaultSession.
	Session string
	// FallbackDir is where a split starts when tmux cannot tell its neighbour's folder.
	FallbackDir string
	// CalledAs is the command that hints name, such as "term".
	CalledAs string
	// EnterDelay is the pause between a message and its Enter.
	EnterDelay time.Duration
	// RepoPath gives the current repository's main worktree, or "". There a task's
	// id addresses its worker. It may be nil.
	RepoPath func(context.Context) (string, error)
	// NumbersAreIssues says whether a number here can only mean a task's worker. It may be nil.
	NumbersAreIssues func(context.Context) (bool, error)
	// Variables gives what every pane in a folder should have in its environment. It may be nil.
	Variables func(ctx context.Context, dir string) ([]string, error)
	// Reports gives what agents' hooks last said, by the mark of their pane. It may be nil.
	Reports func() map[string]Report
	// NamesWindows says whether a worker's phase goes into the name of its window. With nil, it does.
	NamesWindows func() bool
	// Warnf hears of what is no reason to stop. It may be nil.
	Warnf func(format string, args ...any)

	lockDir   string
	ownReader func() *reader
}

// Open returns a client for the user's registry. socket is as for tmux.NewServer.
func Open(socket string) (*Client, error) {
	dir, err := store.UserDir()
	if err != nil {
		return nil, err
	}
	path := os.Getenv("DEVTOOL_REGISTRY")
	if path == "" {
		path = filepath.Join(dir, "workers.json")
	}
	return &Client{
		Registry: Registry{Path: path}, Server: tmux.NewServer(socket),
		CalledAs: "devtool pane", EnterDelay: DefaultEnterDelay, lockDir: filepath.Join(dir, "panes"),
	}, nil
}

func (c *Client) warnf(format string, args ...any) {
	if c.Warnf != nil {
		c.Warnf(format, args...)
	}
}

// VariablesIn is what Variables gives. A program can start without, so a failure is a warning.
func (c *Client) VariablesIn(ctx context.Context, dir string) []string {
	if c == nil || c.Variables == nil {
		return nil
	}
	env, err := c.Variables(ctx, dir)
	if err != nil {
		c.warnf("it starts without its worktree's ports and variables: %v", err)
	}
	return env
}

// serverOf is the worker's server. A record that term wrote names none.
func (c *Client) serverOf(w *Worker) tmux.Server {
	if w.Socket == "" {
		return c.Server
	}
	return tmux.Server{Socket: w.Socket}
}

// lock gives the caller the pane's keyboard, whatever name others know the pane by.
func (c *Client) lock(ctx context.Context, ref tmux.Ref) (unlock func(), err error) {
	return store.Lock(ctx, c.paneFile(ref, ".lock"))
}

func (c *Client) paneFile(ref tmux.Ref, extension string) string {
	key := fnv.New64a()
	fmt.Fprint(key, ref.Socket, ref.ID)
	return filepath.Join(c.lockDir, fmt.Sprintf("%x%s", key.Sum64(), extension))
}

// pause waits, unless ctx ends first.
func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
