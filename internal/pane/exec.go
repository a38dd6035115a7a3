package pane

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"devtool/internal/errs"
	"devtool/internal/run"
	"devtool/internal/tmux"
)

// Exec is a command to run in a pane.
type Exec struct {
	Command        string
	Stdout, Stderr io.Writer
	Timeout        time.Duration // 0 for none
}

const (
	filePoll = 5 * time.Millisecond
	// busyGrace lets a short command, or a hook of the prompt, finish before a pane counts as busy.
	busyGrace = time.Second
	// shellTimeout is how long a shell gets to start, or to take a command.
	shellTimeout = 5 * time.Second
	// interruptGrace is how long an interrupted command gets to end.
	interruptGrace = 2 * time.Second
	// alivePoll is how often a command's pane is checked, which costs a tmux call.
	alivePoll = 500 * time.Millisecond
)

// The keys that Exec types.
const (
	ctrlC = "\x03"
	ctrlE = "\x05"
	ctrlU = "\x15"
)

// Exec runs a command under the pane's shell, in its folder and environment and
// in view, and returns its status. The pane must be at a shell prompt. A command
// that outlasts its time-out, or ctx, gets Ctrl-C.
func (t *Target) Exec(ctx context.Context, e Exec) (status int, err error) {
	j, err := t.launch(ctx, e)
	if err != nil {
		return 0, err
	}
	err = t.collect(ctx, j, e.Timeout)
	if errors.Is(err, ErrTimeout) || ctx.Err() != nil {
		err = t.interrupt(context.WithoutCancel(ctx), j, err)
	}
	j.close()
	if j.finished() {
		_, _ = t.awaitPrompt(ctx) // so that whatever the caller does next finds one
	}
	return j.stdout.status, err
}

// launch holds the keyboard only until the command runs, which may want input.
func (t *Target) launch(ctx context.Context, e Exec) (*job, error) {
	unlock, err := t.client.lock(ctx, t.Pane.Ref)
	if err != nil {
		return nil, err
	}
	defer unlock()
	p, err := t.awaitPrompt(ctx)
	if err != nil {
		return nil, err
	}
	j, err := newJob(e, p.Foreground)
	if err != nil {
		return nil, err
	}
	if err := t.start(ctx, j, p); err != nil {
		j.close()
		return nil, err
	}
	return j, nil
}

// prompt is a shell that is waiting for a command.
type prompt struct {
	Foreground
	program string // as tmux names it
}

func (t *Target) awaitPrompt(ctx context.Context) (prompt, error) {
	for start := time.Now(); ; {
		view, err := t.capture(ctx, 0)
		if err != nil {
			return prompt{}, err
		}
		f := foregroundOf(view.Pane)
		if f.atPrompt() && atSecondaryPrompt(splitLines(view.Text)) {
			return prompt{}, refuse(ErrOtherProgram, "%s is not at a shell prompt: it waits for the rest of a command.", t.subject()).
				WithHint("Finish that, or drop it with %s.", t.client.command("send", t.Name, "--key", "C-c"))
		}
		if f.atPrompt() {
			return prompt{f, view.Program}, nil
		}
		limit := shellTimeout
		if f.Shell == "" {
			limit = busyGrace
		}
		if time.Since(start) > limit {
			return prompt{}, refuse(ErrOtherProgram, "%s is not at a shell prompt: %s is busy in it.", t.subject(), f.Name()).
				WithHint("Wait for it, or run %s for a shell beside it.", t.client.command("split", t.Name))
		}
		if err := pause(ctx, 2*filePoll); err != nil {
			return prompt{}, err
		}
	}
}

// atSecondaryPrompt recognises a shell at which our line would complete someone's command.
func atSecondaryPrompt(lines []string) bool {
	if len(lines) < 2 {
		return false
	}
	last := lines[len(lines)-1]
	if !strings.HasSuffix(last, ">") || strings.Contains(last, " ") {
		return false
	}
	previous := lines[len(lines)-2]
	return slices.ContainsFunc([]string{`\`, " |", " ||", " &&"}, func(end string) bool { return strings.HasSuffix(previous, end) })
}

// start types only the script's path, so no quoting rule or line limit touches the command.
func (t *Target) start(ctx context.Context, j *job, p prompt) error {
	// What was half typed would become part of our line.
	clearLine := ctrlE + strings.Repeat(ctrlU, max(1, p.shell().clears))
	view, err := t.Pane.Type(ctx, []byte(clearLine+j.invocation()+"\r"), tmux.Guard{Program: p.program})
	if errors.Is(err, tmux.ErrChanged) {
		return refuse(ErrOtherProgram, "%s is not at a shell prompt: %s started just now.", t.subject(), view.Program).
			WithHint("Try again when it has finished.")
	}
	if err := t.explain(ctx, view, err); err != nil {
		return err
	}
	for typed := time.Now(); !j.started(); {
		if time.Since(typed) > 2*shellTimeout {
			return refuse(ErrOtherProgram, "%s did not take the command, which will not run.", t.subject()).
				WithHint("Its shell may be in the middle of another; look with %s.", t.client.command("read", t.Name))
		}
		if err := pause(ctx, filePoll); err != nil {
			return err
		}
	}
	return nil
}

// collect passes output on until the command ends.
func (t *Target) collect(ctx context.Context, j *job, timeout time.Duration) error {
	var lost error
	start := time.Now()
	for checked := start; ; {
		if err := j.drain(); err != nil || j.finished() {
			return err
		}
		if timeout > 0 && time.Since(start) > timeout {
			return timedOut("The command in %s timed out after %s.", t.Name, timeout)
		}
		if time.Since(checked) > alivePoll {
			if lost != nil { // and one more round has brought no status
				return lost
			}
			lost = t.Check(ctx)
			checked = time.Now()
			if lost == nil && !j.running() {
				lost = errs.Errorf("the command in %s was killed before it could report its status", t.Name)
			}
		}
		if err := pause(ctx, filePoll); err != nil {
			return err
		}
	}
}

// interrupt stops the command, if it is what would get the Ctrl-C, and returns cause.
func (t *Target) interrupt(ctx context.Context, j *job, cause error) error {
	if f := foregroundOf(t.Pane); f.PID == j.pid {
		_, _ = t.Pane.Type(ctx, []byte(ctrlC), tmux.Guard{}) // collect sees whether it worked
	}
	late, timedOut := errors.AsType[*errs.Error](cause)
	if !timedOut {
		_ = t.collect(ctx, j, run.StopGrace) // we were told to stop, and show only what comes at once
		return cause
	}
	if t.collect(ctx, j, interruptGrace) == nil {
		return late.WithHint("It was interrupted; allow more time with -t.")
	}
	return late.WithHint("It did not stop for Ctrl-C, and may still be running.")
}
