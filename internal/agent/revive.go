package agent

import (
	"context"

	"devtool/internal/errs"
	"devtool/internal/pane"
)

// LastIn is the session that a worker's primary pane held last.
func (s *Sessions) LastIn(worker *pane.Worker) (Session, bool, error) {
	known, err := s.Known()
	session, found := firstSeenIn(known, func(p Place) bool { return p.isPrimaryOf(worker) })
	return session, found, err
}

// ResumeWorker continues a session in the pane that spawn opens. One that never got as far as
// writing a file has nothing to continue, which is ErrNoFiles. The target is nil if nothing was started.
func (s *Sessions) ResumeWorker(ctx context.Context, session Session, prompt string, worker pane.Spec, spawn Spawner) (*pane.Target, error) {
	if session.IsOpen() {
		return nil, errs.Refusef("session %s is running elsewhere, and a second copy would interleave its transcript", session.Ref).
			WithHint("end that one first; `devtool agent list` shows it")
	}
	r, err := s.prepare(ctx, &session)
	if err != nil {
		return nil, err
	}
	return s.start(ctx, r, &session, prompt, worker, spawn)
}
