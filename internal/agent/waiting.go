package agent

import (
	"cmp"
	"context"
	"slices"
	"time"

	"devtool/internal/pane"
)

// WaitingFor is what the session waits for, as far as its hooks have told.
func (r Record) WaitingFor() pane.Need {
	switch {
	case !r.AwaitsInput():
		return ""
	case r.State() == Orphaned: // its dialog went with its pane
		return pane.NeedsReply
	case r.Asking:
		return pane.NeedsAnswer
	case r.Request != nil:
		return pane.NeedsPermission
	}
	return pane.NeedsReply
}

// reportedAt is when the session began to wait or to work. An older record has only SeenAt.
func (r Record) reportedAt() time.Time { return cmp.Or(r.ChangedAt, r.SeenAt) }

// phase goes by the hooks alone. It is "" for a session that neither runs nor waits.
func (r Record) phase() pane.Phase {
	state := r.State()
	switch {
	case state == Orphaned:
		return pane.Gone
	case state == Running || r.AwaitsInput():
		return r.WaitingFor().Phase()
	}
	return ""
}

// Reports gives what the agents that are in a pane last said, by the mark of that pane.
func (s *Sessions) Reports() (map[string]pane.Report, error) {
	state, err := s.file().Load()
	reports := map[string]pane.Report{}
	for _, record := range state.Sessions {
		for _, place := range record.Places {
			if place.Mark != "" && place.Staleness() == Usable {
				reports[place.Mark] = pane.Report{WaitingFor: record.WaitingFor(), MidTurn: record.MidTurn, At: record.reportedAt()}
			}
		}
	}
	return reports, err
}

// Rows observes sessions, with the screen of each that has a pane, so that a session reads
// the same as its worker. Where tmux cannot be asked, the hooks' word stands.
func (s *Sessions) Rows(ctx context.Context, sessions ...Session) []Row {
	var workers []pane.Listing
	if slices.ContainsFunc(sessions, func(session Session) bool { return len(session.Places) > 0 }) {
		workers, _ = s.panes.List(ctx)
	}
	return s.RowsBeside(ctx, workers, sessions)
}

// RowsBeside is Rows for a caller that has listed the workers already.
func (s *Sessions) RowsBeside(ctx context.Context, workers []pane.Listing, sessions []Session) []Row {
	rows := make([]Row, len(sessions))
	for i, session := range sessions {
		rows[i] = session.Row()
		if status, seen := s.paneStatus(ctx, session, workers); seen {
			rows[i].Phase = status.Phase
			rows[i].WaitingFor = status.WaitingFor
			rows[i].WaitingSince = status.WaitingSince.UTC()
		}
	}
	return rows
}

// paneStatus is that of the pane which the session's agent runs in, or crashed in.
func (s *Sessions) paneStatus(ctx context.Context, session Session, workers []pane.Listing) (pane.Status, bool) {
	place, staleness := session.UsablePlace()
	if staleness != Usable {
		place = session.LastPlace()
	}
	if i := slices.IndexFunc(workers, func(l pane.Listing) bool { return place.isPrimaryOf(l.Worker) }); i >= 0 {
		return workers[i].Status, staleness == Usable || staleness == PaneGone && workers[i].Phase == pane.Crashed
	}
	if staleness != Usable {
		return pane.Status{}, false
	}
	status, err := s.panes.At(place.Ref).Status(ctx)
	return status, err == nil
}

// isPrimaryOf reports whether the place is the worker's own pane, not that of an earlier one of its name.
func (p Place) isPrimaryOf(w *pane.Worker) bool { return p.Mark != "" && p.Mark == w.Panes[0].Mark }

// HeldBy finds the session whose agent runs in the worker's pane or, once that is gone, ran there last.
func HeldBy(l pane.Listing, known []Session) (Session, bool) {
	return firstSeenIn(known, func(p Place) bool {
		return p.isPrimaryOf(l.Worker) && (l.Activity == pane.Orphaned || p.Staleness() != AgentLeft)
	})
}

// NoteInput records that the agent in a pane, if there is one, was answered at the given time.
func (s *Sessions) NoteInput(ctx context.Context, mark string, at time.Time) error {
	known, err := s.Known()
	session, found := firstSeenIn(known, func(p Place) bool { return mark != "" && p.Mark == mark })
	if !found || !session.Awaiting {
		return err
	}
	return s.MarkAnswered(ctx, session.Key, at)
}

// showPhase puts what an event says in the name of the window of the worker at place.
func (s *Sessions) showPhase(ctx context.Context, place Place, record Record, e Event) {
	if place.Mark == "" || e.kind == otherEvent {
		return
	}
	var phase pane.Phase
	if e.kind != sessionEnded {
		phase = record.WaitingFor().Phase()
	}
	s.panes.ShowPhase(ctx, place.Ref, phase)
}
