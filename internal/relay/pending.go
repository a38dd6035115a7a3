package relay

import (
	"context"
	"fmt"
	"time"

	"devtool/internal/pane"
)

const pendingField = "pending_new_session_choice"

// PendingChoice is a message for a session that does not exist, kept in the
// worker registry until its sender picks a runtime. There is only one.
type PendingChoice struct {
	Ref       string    `json:"ref"`
	Text      string    `json:"text,omitempty"`
	Dir       string    `json:"dir,omitempty"`
	CreatedAt time.Time `json:"createdAt"`
}

func (p *PendingChoice) question(lead string) *Answer {
	return answerf(ChoiceNeeded, "%s Your message is kept. Start a new session with it?\n1 or codex\n2 or claude\ncancel", lead)
}

func (p *PendingChoice) missing() string { return fmt.Sprintf("There is no session @%s.", p.Ref) }

func (r *Relay) pending() (*PendingChoice, error) {
	return pane.Field[PendingChoice](r.Panes.Registry, pendingField)
}

// savePending makes choice the pending one, unless that is newer.
func (r *Relay) savePending(ctx context.Context, choice *PendingChoice) (kept bool, err error) {
	err = pane.UpdateField(ctx, r.Panes.Registry, pendingField, func(now *PendingChoice) (*PendingChoice, error) {
		if now != nil && now.isNewerThan(choice) {
			return now, nil
		}
		kept = true
		return choice, nil
	})
	return kept, err
}

// isNewerThan is false for one from the future, which was made before the clock was set back.
func (p *PendingChoice) isNewerThan(other *PendingChoice) bool {
	return p.CreatedAt.After(other.CreatedAt) && !p.CreatedAt.After(time.Now())
}

// clearPending clears the pending choice, if it is still this one.
func (r *Relay) clearPending(ctx context.Context, choice *PendingChoice) error {
	return pane.UpdateField(ctx, r.Panes.Registry, pendingField, func(now *PendingChoice) (*PendingChoice, error) {
		if now != nil && now.CreatedAt.Equal(choice.CreatedAt) {
			return nil, nil
		}
		return now, nil
	})
}
