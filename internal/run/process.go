package run

import (
	"context"
	"io"
	"os/exec"
)

// Process is a running program that we talk to through pipes.
type Process struct {
	In  io.WriteCloser // nil when Cmd.Stdin was set
	Out io.ReadCloser  // nil when Cmd.Stdout was set

	cmd     *exec.Cmd
	explain func(error) error
}

// Start starts the program. The caller must call Wait or Kill.
func (c Cmd) Start(ctx context.Context) (*Process, error) {
	cmd, stderr := c.prepare(ctx)
	p := &Process{cmd: cmd, explain: func(err error) error { return c.explain(ctx, err, stderr) }}
	var err error
	if c.Stdin == nil {
		if p.In, err = cmd.StdinPipe(); err != nil {
			return nil, err
		}
	}
	if c.Stdout == nil {
		if p.Out, err = cmd.StdoutPipe(); err != nil {
			return nil, err
		}
	}
	if err := cmd.Start(); err != nil {
		return nil, p.explain(err)
	}
	return p, nil
}

// PID is the program's process id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Wait closes In and waits for the program to end. Finish reading Out first.
func (p *Process) Wait() error {
	if p.In != nil {
		_ = p.In.Close() // a program that already left explains itself below
	}
	return p.explain(p.cmd.Wait())
}

// Kill ends a program whose result is no longer wanted.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill()
	_ = p.Wait()
}
