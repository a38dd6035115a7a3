package relay

import (
	"context"
	"fmt"
	"os"
)

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// create starts a new session in tmux, or else without it.
func (t *task) create(ctx context.Context) *Answer {
	place, paneErr := t.sessions.OpenPane(context.WithoutCancel(ctx), &t.Session, t.Text)
	if place.ID != "" {
		t.logError(ctx, paneErr)
		answer := answerf(Created, "Created a %s session in tmux, in %s (worker %s, pane %s).",
			t.Session.Runtime, t.Session.Dir, place.Worker, place.ID)
		answer.PaneID = place.ID
		if !t.sessions.HasHook(t.Session) {
			answer.Text += fmt.Sprintf("\nIts answers will not come here until you run: devtool agent setup %s", t.Session.Runtime)
		}
		return answer
	}
	how := fmt.Sprintf("a %s session without tmux, which could not start it (%v)", t.Session.Runtime, paneErr)
	said, err := t.headless(ctx, "Creating "+how)
	var answer *Answer
	switch {
	case err == nil:
		answer = answerf(Created, "Created %s.\n\n%s", how, said)
	case t.sessions.Exists(t.Session):
		answer = answerf(Failed, "Created %s, but its first turn failed: %s", how, t.clean(ctx, errorText(err)))
	default:
		return t.notCreated(context.WithoutCancel(ctx), paneErr, err)
	}
	answer.Reason = reasonNoTmux
	return answer
}

func (t *task) notCreated(ctx context.Context, paneErr, err error) *Answer {
	t.forget(ctx)
	why := errorText(err)
	if paneErr.Error() != err.Error() {
		why = fmt.Sprintf("in tmux: %v; without it: %s", paneErr, why)
	}
	answer := answerf(Failed, "Could not create @%s on %s: %s", t.Session.Ref, t.Session.Runtime, t.clean(ctx, why))
	if t.Choice != nil {
		kept, err := t.savePending(ctx, t.Choice)
		t.logError(ctx, err)
		if kept && err == nil {
			answer.Text += "\nYour message is still kept. Choose again: 1 or codex, 2 or claude, or cancel."
		}
	}
	return answer
}
