package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/errs"
	"devtool/internal/proc"
	"devtool/internal/run"
	"devtool/internal/store"
)

const (
	// headlessVariable silences the hook: whoever waits for the run passes its answer on.
	headlessVariable = "DEVTOOL_SESSION_HEADLESS"
	// maxOutput is how much of a run's output is kept.
	maxOutput = 64 << 20
	// turnPoll is how often a turn that lost its parent is checked for its end.
	turnPoll = 100 * time.Millisecond
)

// RunHeadless runs one turn of a session and gives the answer. It
// waits for any other headless turn of that session: two would interleave its
// transcript. limit bounds the turn itself; 0 means no limit.
func (s *Sessions) RunHeadless(ctx context.Context, session *Session, prompt string, limit time.Duration) (string, error) {
	unlock, err := s.lockTurn(ctx, *session, limit)
	if err != nil {
		return "", err
	}
	defer unlock()
	r, err := s.prepare(ctx, session)
	if err != nil {
		return "", err
	}
	launch, err := r.headlessLaunch(*session, prompt)
	if err != nil {
		return "", err
	}
	stdout, runErr := s.runTurn(ctx, session, launch, slices.Concat(s.panes.VariablesIn(ctx, session.Dir), r.environment()), limit)
	got := r.result(stdout)
	if got.failure != "" {
		runErr = fmt.Errorf("%s: %s", r.Name, got.failure)
	}
	id := launch.SessionID
	if validID(got.id) {
		id = got.id
	}
	// A failed first turn that left files behind has still made the session.
	_, onDisk := r.findTranscript(Session{Record: Record{ID: id}})
	created := session.New && runErr == nil
	err = s.edit(context.WithoutCancel(ctx), session, func(record *Record) {
		record.Turn = proc.ID{}
		if !onDisk && !created {
			return
		}
		if id != record.ID { // some versions fork on resume
			record.ID = id
			record.Transcript = ""
		}
		record.Clues = nil
	})
	return got.answer, cmp.Or(r.explainHeld(*session, runErr), err)
}

// lockTurn waits until no other headless turn of the session runs.
func (s *Sessions) lockTurn(ctx context.Context, session Session, limit time.Duration) (unlock func(), err error) {
	unlock, err = store.Lock(ctx, filepath.Join(s.dir, "turns", session.Key+".lock"))
	if err != nil {
		return nil, err
	}
	if err := s.awaitEarlierTurn(ctx, session, limit); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// awaitEarlierTurn is for a turn that outlives the lock because whoever started it was killed.
func (s *Sessions) awaitEarlierTurn(ctx context.Context, session Session, limit time.Duration) error {
	session, err := s.Current(session)
	if err != nil {
		return err
	}
	start := time.Now()
	for running(session.Turn) {
		if limit > 0 && time.Since(start) > limit {
			return errs.Refusef("an earlier turn of session %s is still running, as process %d", session.Ref, session.Turn.PID)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(turnPoll)
	}
	return nil
}

func (s *Sessions) runTurn(ctx context.Context, session *Session, launch Launch, env []string, limit time.Duration) ([]byte, error) {
	turn, cancel := context.WithTimeout(ctx, cmp.Or(limit, math.MaxInt64))
	defer cancel()
	var stdout boundedBuffer
	process, err := run.Cmd{
		Name: launch.Argv[0], Args: launch.Argv[1:], Dir: session.Dir, Group: true,
		Env: append(env, headlessVariable+"=1", "PWD="+session.Dir), Unset: []string{"TMUX", "TMUX_PANE", keyVariable},
		Stdin: strings.NewReader(launch.Stdin), Stdout: &stdout,
	}.Start(turn)
	if err != nil {
		return nil, err
	}
	info, _ := proc.Find(process.PID())
	recordErr := s.edit(ctx, session, func(record *Record) {
		record.Turn = info.ID
		record.stopAwaiting()
	})
	err = process.Wait()
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%s timed out after %s and was stopped", session.Runtime, limit)
	}
	return stdout.data, cmp.Or(err, recordErr)
}

// boundedBuffer keeps the start of the output, which names the session, and its end, which answers.
type boundedBuffer struct{ data []byte }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	const keptAtEachEnd = maxOutput / 4 // which leaves room, so that few writes must cut
	b.data = append(b.data, p...)
	if len(b.data) > maxOutput {
		start := b.data[:keptAtEachEnd]
		end := b.data[len(b.data)-keptAtEachEnd:]
		b.data = append(append(start, '\n'), end...)
	}
	return len(p), nil
}
