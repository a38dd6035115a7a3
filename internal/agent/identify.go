package agent

import (
	"context"
	"os"
	"slices"
	"time"
)

const (
	// soughtFor is how soon after its start a session must have been created.
	soughtFor = time.Minute
	// clockSlack allows for timestamps in whole seconds.
	clockSlack = time.Second
)

// sought describes a session that we started under an id of the runtime's own
// choosing. Its hook normally names it; this serves until that is set up.
type sought struct {
	Since  time.Time `json:"since"`
	Prompt string    `json:"prompt,omitempty"` // a digest
	Not    []string  `json:"not,omitempty"`    // sessions that were there just before
}

func (r Record) couldBe(disk Session) bool {
	if r.Sought == nil || r.Runtime != disk.Runtime || r.Dir != disk.Dir || slices.Contains(r.Sought.Not, disk.ID) {
		return false
	}
	after := disk.CreatedAt.Sub(r.Sought.Since)
	return after >= -clockSlack && after <= soughtFor && (disk.firstPrompt == "" || disk.firstPrompt == r.Sought.Prompt)
}

// adopt gives a record the id of a session on disk when each fits the other
// and nothing else. "The newest in that folder" would mix two sessions up.
func (r *records) adopt(disk []Session) (changed bool) {
	found := map[string]Session{}
	for _, record := range r.Sessions {
		if record.Sought == nil {
			continue
		}
		var fits []Session
		for _, session := range disk {
			if record.couldBe(session) && r.first(func(other Record) bool { return other.ID == session.ID }) == nil {
				fits = append(fits, session)
			}
		}
		if len(fits) == 1 && r.first(func(other Record) bool { return other.Key != record.Key && other.couldBe(fits[0]) }) == nil {
			found[record.Key] = fits[0]
		}
	}
	for key, session := range found {
		record := r.byKey(key)
		record.ID, record.Transcript, record.Sought = session.ID, session.Transcript, nil
	}
	return len(found) > 0
}

// identify looks on disk for the sessions whose ids are still unknown.
func (s *Sessions) identify(ctx context.Context) error {
	state, err := s.file().Load()
	var disk []Session
	for _, r := range s.runtimes {
		oldest := state.first(func(record Record) bool {
			return record.Sought != nil && record.Runtime == r.Name && time.Since(record.Sought.Since) < staleAfter
		})
		if oldest != nil {
			disk = append(disk, r.writtenSince(oldest.Sought.Since)...)
		}
	}
	if err != nil || !state.adopt(disk) {
		return err
	}
	return s.update(ctx, func(state *records) error {
		state.adopt(disk)
		return nil
	})
}

func (r Runtime) writtenSince(since time.Time) []Session {
	return r.readAll(slices.DeleteFunc(r.transcripts(), func(t transcript) bool {
		info, err := os.Stat(t.path)
		return err != nil || info.ModTime().Before(since.Add(-clockSlack))
	}))
}

func (r Runtime) seek(prompt string) *sought {
	s := &sought{Since: time.Now()}
	if prompt != "" {
		s.Prompt = digest(prompt)
	}
	for _, session := range r.writtenSince(s.Since) {
		s.Not = append(s.Not, session.ID)
	}
	return s
}
