package agent

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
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
)

// result is what a headless run printed.
type result struct{ id, answer, failure string }

func plainResult(stdout []byte) result { return result{answer: strings.TrimSpace(string(stdout))} }

func claudeResult(stdout []byte) result {
	type message struct {
		SessionID string `json:"session_id"`
		IsError   bool   `json:"is_error"`
		Subtype   string
		Result    *string
	}
	// One object; an array of them under --verbose; or either after a warning.
	messages := append(decode[[]message](stdout), decode[message](stdout))
	for line := range bytes.Lines(stdout) {
		messages = append(messages, decode[message](line))
	}
	r := plainResult(stdout)
	for _, m := range messages {
		text := *cmp.Or(m.Result, new(""))
		if m.IsError {
			r = result{id: m.SessionID, failure: cmp.Or(text, m.Subtype, "it reported an error")}
		} else if m.Result != nil {
			r = result{id: m.SessionID, answer: text}
		}
	}
	return r
}

func codexResult(stdout []byte) result {
	var r result
	understood := false
	for line := range bytes.Lines(stdout) {
		event := decode[struct {
			Type     string
			ThreadID string `json:"thread_id"`
			Item     struct{ Type, Text string }
			Error    struct{ Message string }
		}](line)
		understood = understood || event.Type != ""
		switch {
		case event.Type == "thread.started":
			r.id = event.ThreadID
		case event.Type == "item.completed" && event.Item.Type == "agent_message":
			r.answer = event.Item.Text
		case event.Type == "turn.failed":
			r.failure = cmp.Or(event.Error.Message, "the turn failed")
		}
	}
	if !understood {
		return plainResult(stdout)
	}
	return r
}

// RunHeadless runs one turn of a session and gives the answer. It
// waits for any other headless turn of that session: two would interleave its
// transcript. limit bounds the turn itself; 0 means no limit.
func (s *Sessions) RunHeadless(ctx context.Context, session *Session, prompt string, limit time.Duration) (string, error) {
	unlock, err := s.takeTurn(ctx, *session, limit)
	if err != nil {
		return "", err
	}
	defer unlock()
	r, err := s.prepare(ctx, session)
	if err != nil {
		return "", err
	}
	launch := r.launch(r.forms.headlessResume, session.ID, prompt)
	if session.New {
		launch = r.launch(r.forms.headless, session.Key, prompt)
	}
	stdout, runErr := s.runTurn(ctx, session, launch, r.environment(), limit)
	got := r.result(stdout)
	if got.failure != "" {
		runErr = fmt.Errorf("%s: %s", r.Name, got.failure)
	}
	if !validID(got.id) {
		got.id = ""
	}
	// A failed first turn that left files behind has still made the session.
	_, onDisk := r.locate(Session{Record: Record{ID: cmp.Or(got.id, launch.SessionID)}})
	err = s.edit(context.WithoutCancel(ctx), session, func(record *Record) {
		record.Turn = proc.ID{}
		if onDisk || session.New && runErr == nil {
			if id := cmp.Or(got.id, launch.SessionID); id != record.ID { // some versions fork on resume
				record.ID, record.Transcript = id, ""
			}
			record.Sought = nil
		}
	})
	return got.answer, cmp.Or(runErr, err)
}

func (s *Sessions) takeTurn(ctx context.Context, session Session, limit time.Duration) (unlock func(), err error) {
	unlock, err = store.Lock(ctx, filepath.Join(s.dir, "turns", session.Key+".lock"))
	if err != nil {
		return nil, err
	}
	// A turn outlives the lock when whoever started it was killed.
	session, err = s.Current(session)
	for start := time.Now(); err == nil && running(session.Turn); time.Sleep(100 * time.Millisecond) {
		if err = ctx.Err(); limit > 0 && time.Since(start) > limit {
			err = errs.Refusef("an earlier turn of session %s is still running, as process %d", session.Ref, session.Turn.PID)
		}
	}
	if err != nil {
		unlock()
	}
	return unlock, err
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
	recordErr := s.edit(ctx, session, func(record *Record) { record.Turn, record.Awaiting, record.Request = info.ID, false, nil })
	if err = process.Wait(); errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%s timed out after %s and was stopped", session.Runtime, limit)
	}
	return stdout.data, cmp.Or(err, recordErr)
}

// boundedBuffer keeps the start of the output, which names the session, and its end, which answers.
type boundedBuffer struct{ data []byte }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.data = append(b.data, p...); len(b.data) > maxOutput {
		b.data = append(append(b.data[:maxOutput/4], '\n'), b.data[len(b.data)-maxOutput/4:]...)
	}
	return len(p), nil
}
