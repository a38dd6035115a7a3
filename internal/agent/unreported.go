package agent

import (
	"context"
	"errors"
	"time"

	"devtool/internal/store"
)

// hookGrace is how long the hook at a turn's end gets to report it first.
const hookGrace = 3 * time.Second

// NoticeEndedTurns queues a notice for each turn that has ended by its transcript, though no hook
// said so. codex runs none when a turn dies on an error, and a queued prompt may have none at all.
func (s *Sessions) NoticeEndedTurns(ctx context.Context, clean Cleaner) error {
	known, failure := s.Known()
	for _, session := range known {
		r, ok := s.runtime(session.Runtime)
		if !ok || !session.MidTurn || time.Since(session.ChangedAt) > awaitedFor {
			continue
		}
		end, ended := r.turnEnd(session)
		if ended && end.at.After(session.ChangedAt) && time.Since(end.at) > hookGrace {
			failure = errors.Join(failure, s.noticeEnd(ctx, r, session, end, clean))
		}
	}
	return failure
}

// turnEnd is the transcript's record of the latest turn's end, unless another turn has begun since.
func (r Runtime) turnEnd(session Session) (entry, bool) {
	f, info, err := openTranscript(session.Transcript)
	if err != nil {
		return entry{}, false
	}
	defer f.Close()
	if !r.layout.recordsEnds || info.ModTime().Before(session.ChangedAt.Add(-clockSlack)) {
		return entry{}, false
	}
	for _, line := range lastLines(f, info.Size(), headLimit) {
		if e := r.layout.parse(line); e.endsTurn || e.prompt != "" {
			return e, e.endsTurn
		}
	}
	return entry{}, false
}

func (s *Sessions) noticeEnd(ctx context.Context, r Runtime, session Session, end entry, clean Cleaner) error {
	e := Event{runtime: r.Name, id: session.ID, kind: turnFinished}
	if end.failure != "" {
		e.text = failureText(end.failure)
	}
	isNews := false
	err := s.update(ctx, func(state *records) error {
		record := state.byKey(session.Key)
		isNews = record != nil && record.MidTurn && record.ChangedAt.Equal(session.ChangedAt)
		if !isNews {
			return errUnchanged
		}
		record.SeenAt = time.Now()
		record.noteProgress(e, record.apply(e))
		return nil
	})
	if err != nil || !isNews {
		return err
	}
	return s.Notices().Put(store.NewName(), r.newNotice(ctx, session, e, clean))
}
