package worktree

import (
	"context"
	"errors"
	"time"

	"devtool/internal/run"
)

// Ran is one worktree's run of a command.
type Ran struct {
	Path     string  `json:"path"`
	Branch   string  `json:"branch"`
	ExitCode int     `json:"exit_code"`       // -1 when it could not be run, or was killed
	Error    string  `json:"error,omitempty"` // why
	Seconds  float64 `json:"seconds"`
}

// Running comes before a command of Run starts in a worktree.
type Running struct{ Branch, Path string }

func (Running) event() {}

// Run runs a command at the top of each target's worktree in turn, with its variables. Without
// targets it takes every linked worktree. A command of one word is a line for the shell.
func (p *Project) Run(ctx context.Context, targets, command []string) ([]Ran, error) {
	if len(command) == 0 {
		return nil, errors.New("there is no command to run")
	}
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return nil, err
	}
	chosen, err := s.choose(p.dir, targets)
	results := []Ran{}
	for _, e := range chosen {
		p.emit(Running{e.name(), e.Path})
		start := time.Now()
		err := p.runIn(ctx, e, command)
		result := Ran{Path: e.Path, Branch: e.name(), Seconds: time.Since(start).Round(time.Millisecond).Seconds()}
		if exit, ok := errors.AsType[*run.ExitError](err); ok && exit.Code > 0 {
			result.ExitCode = exit.Code
		} else if err != nil {
			result.ExitCode, result.Error = -1, err.Error()
		}
		results = append(results, result)
		if ctx.Err() != nil {
			return results, ctx.Err()
		}
	}
	return results, err
}

func (p *Project) runIn(ctx context.Context, e entry, command []string) error {
	w, err := p.Existing(ctx, e.Path)
	if err != nil {
		return err
	}
	if err := p.requireAgreement(ctx, w, false); err != nil {
		return err
	}
	cmd := p.command(w, command)
	if len(command) == 1 {
		cmd = p.shellCommand(w, command[0])
	}
	streams := p.options.Streams
	cmd.Stdin, cmd.Stdout, cmd.Stderr = streams.In, streams.Out, streams.Err
	return cmd.Run(ctx)
}
