package pane

import (
	"context"
	"slices"
	"time"
)

// unreportedSettle is how long a prompt that no hook vouches for must hold still. An agent
// that was sent its task just now shows one until it begins.
const unreportedSettle = time.Second

// Waited is one target at the end of a Wait.
type Waited struct {
	Target  *Target
	Status  Status
	Stopped bool

	resting time.Time // since when its screen has been the same, and not that of work
}

func (w *Waited) observe(s Status, now time.Time) {
	if s.Phase == Working || s.screen != w.Status.screen || w.resting.IsZero() {
		w.resting = now
	}
	settle := unreportedSettle
	if s.reported || s.Phase == Blocked {
		settle = endSettle
	}
	w.Status = s
	w.Stopped = s.Activity == Orphaned || s.Phase != Working && now.Sub(w.resting) >= settle
}

// Wait returns once all the targets have stopped working, or with anyOne once the first has. After
// timeout, unless that is 0, it fails with ErrTimeout and still says how each stands.
func Wait(ctx context.Context, targets []*Target, anyOne bool, timeout time.Duration) ([]Waited, error) {
	waited := make([]Waited, len(targets))
	start := time.Now()
	for {
		for i, target := range targets {
			status, err := target.Status(ctx)
			if err != nil {
				return nil, err
			}
			waited[i].Target = target
			waited[i].observe(status, time.Now())
		}
		hasStopped := slices.ContainsFunc(waited, func(w Waited) bool { return w.Stopped })
		working := slices.IndexFunc(waited, func(w Waited) bool { return !w.Stopped })
		if working < 0 || anyOne && hasStopped {
			return waited, nil
		}
		// One that is only settling has stopped in time.
		settling := slices.ContainsFunc(waited, func(w Waited) bool { return !w.Stopped && w.Status.Phase != Working })
		if overdue := time.Since(start) - timeout; timeout > 0 && overdue > 0 && (!settling || overdue > unreportedSettle) {
			return waited, timedOut("Timed out: %s is still working after %s.", targets[working].Name, timeout)
		}
		if err := pause(ctx, followPoll); err != nil {
			return nil, err
		}
	}
}
