package agent

import (
	"context"
	"os"
	"slices"
	"time"
)

const (
	// creationWindow is how soon after its start a session must have been created.
	creationWindow = time.Minute
	// clockSlack allows for timestamps in whole seconds.
	clockSlack = time.Second
)

// clues describe a session that we started under an id of the runtime's own
// choosing. Its hook normally names it; this serves until that is set up.
type clues struct {
	Since  time.Time `json:"since"`
	Prompt string    `json:"prompt,omitempty"` // a digest
	Not    []string  `json:"not,omitempty"`    // sessions that were there just before
}

func (r Record) couldBe(disk Session) bool {
	if r.Clues == nil || slices.Contains(r.Clues.Not, disk.ID) {
		return false
	}
	if r.Runtime != disk.Runtime || r.Dir != disk.Dir {
		return false
	}
	delay := disk.CreatedAt.Sub(r.Clues.Since)
	inTime := delay >= -clockSlack && delay <= creationWindow
	return inTime && (disk.firstPrompt == "" || disk.firstPrompt == r.Clues.Prompt)
}

// adoptIDs gives a record the id of a session on disk when each fits the other
// and nothing else. "The newest in that folder" would mix two sessions up.
func (r *records) adoptIDs(disk []Session) (changed bool) {
	found := map[string]Session{}
	for _, record := range r.Sessions {
		if session, ok := r.onlyFit(record, disk); ok {
			found[record.Key] = session
		}
	}
	for key, session := range found {
		record := r.byKey(key)
		record.ID = session.ID
		record.Transcript = session.Transcript
		record.Clues = nil
	}
	return len(found) > 0
}

func (r *records) onlyFit(record Record, disk []Session) (Session, bool) {
	if record.Clues == nil {
		return Session{}, false
	}
	var fits []Session
	for _, session := range disk {
		hasItsID := func(other Record) bool { return other.ID == session.ID }
		if record.couldBe(session) && !slices.ContainsFunc(r.Sessions, hasItsID) {
			fits = append(fits, session)
		}
	}
	if len(fits) != 1 {
		return Session{}, false
	}
	fitsItToo := func(other Record) bool { return other.Key != record.Key && other.couldBe(fits[0]) }
	return fits[0], !slices.ContainsFunc(r.Sessions, fitsItToo)
}

// identify looks on disk for the sessions whose ids are still unknown.
func (s *Sessions) identify(ctx context.Context) error {
	state, err := s.file().Load()
	var disk []Session
	for _, r := range s.runtimes {
		oldest := state.first(func(record Record) bool {
			return record.Clues != nil && record.Runtime == r.Name && time.Since(record.Clues.Since) < staleAfter
		})
		if oldest != nil {
			disk = append(disk, r.writtenSince(oldest.Clues.Since)...)
		}
	}
	if err != nil {
		return err
	}
	// Tried on a copy first: most calls find nothing, and then need no lock.
	changed := state.adoptIDs(disk)
	if !changed {
		return nil
	}
	return s.update(ctx, func(state *records) error {
		state.adoptIDs(disk)
		return nil
	})
}

func (r Runtime) writtenSince(since time.Time) []Session {
	return r.readAll(slices.DeleteFunc(r.transcripts(), func(t transcript) bool {
		info, err := os.Stat(t.path)
		return err != nil || info.ModTime().Before(since.Add(-clockSlack))
	}))
}

func (r Runtime) newClues(prompt string) *clues {
	s := &clues{Since: time.Now()}
	if prompt != "" {
		s.Prompt = digest(prompt)
	}
	for _, session := range r.writtenSince(s.Since) {
		s.Not = append(s.Not, session.ID)
	}
	return s
}
