package pane

import (
	"encoding/json"
	"time"

	"devtool/internal/tmux"
)

// fileDates is the evidence for a slot that term wrote, which has no mark.
type fileDates struct {
	Saved    time.Time `json:"saved"`    // by term: the file's lastUpdated
	Modified time.Time `json:"modified"` // by anything
}

// trustsUnmarked reports whether p, which has an unmarked slot's id, is the worker's:
// it is in the recorded session, on a server that was running when the worker
// started or when somebody edited the file. A save by term is no such edit,
// since it carries every dead record along.
func (s *snapshot) trustsUnmarked(w *Worker, slot Slot, p tmux.Pane) bool {
	storedName, _ := tmux.SessionName(w.Session)
	if w.Session != "" && p.Session != w.Session && p.Session != storedName {
		return false
	}
	dates := s.datesOf(w, slot)
	serverStart := p.ServerStart()
	if dates.Modified.Before(serverStart) {
		return false
	}
	editedSince := dates.Saved.Before(serverStart) // it was modified since, but not by term
	return editedSince || !w.startedBefore(serverStart)
}

// trustedByEditOnly reports whether only the file's time speaks for a trusted pane.
// A copy of the file moves that too.
func (w *Worker) trustedByEditOnly(p tmux.Pane) bool {
	return w.Panes[0].Mark == "" && w.startedBefore(p.ServerStart())
}

func (w *Worker) startedBefore(t time.Time) bool {
	started, err := time.Parse(time.RFC3339, w.StartedAt)
	if started.Nanosecond() == 0 { // it may have been rounded down
		started = started.Add(time.Second - 1)
	}
	return err == nil && started.Before(t)
}

func unmarkedKey(w *Worker, slot Slot) string { return w.ID + " " + slot.PaneID + " " + w.StartedAt }

func (s *snapshot) datesOf(w *Worker, slot Slot) fileDates {
	if noted, ok := s.unmarked[unmarkedKey(w, slot)]; ok {
		return noted
	}
	return s.dates
}

// noteUnmarked keeps the answers of datesOf, which our write would otherwise move forward.
func (s *snapshot) noteUnmarked() error {
	workers, err := s.workers()
	if err != nil {
		return err
	}
	noted := map[string]fileDates{}
	for _, w := range workers {
		for _, slot := range w.Panes {
			if slot.Mark == "" {
				noted[unmarkedKey(w, slot)] = s.datesOf(w, slot)
			}
		}
	}
	delete(s.top, unmarkedField)
	if len(noted) > 0 {
		s.top[unmarkedField], err = json.Marshal(noted)
	}
	return err
}

func datesFrom(lastUpdated json.RawMessage, modified time.Time) fileDates {
	dates := fileDates{Modified: modified.UTC()}
	_ = json.Unmarshal(lastUpdated, &dates.Saved) // without it, term did not write the file
	return dates
}
