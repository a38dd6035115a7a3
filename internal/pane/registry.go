package pane

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"slices"
	"time"

	"devtool/internal/errs"
	"devtool/internal/store"
)

// Registry is the file of workers.
//
// It is read afresh for every operation and never cached. Other processes
// spawn, split and kill at any moment, and a remembered record would send keys
// to a pane that has since become someone else's.
type Registry struct {
	Path string
}

// The top-level fields that are ours.
const (
	workersField  = "workers"
	updatedField  = "lastUpdated"
	unmarkedField = "devtoolUnmarked"
)

// fields is a JSON object whose values are kept as they are.
type fields = map[string]json.RawMessage

func (r Registry) file() store.File[fields] { return store.File[fields]{Path: r.Path, Version: 1} }

// snapshot is the registry at one moment. A record is decoded only when asked for.
type snapshot struct {
	path     string
	top      fields
	records  fields
	dates    fileDates
	unmarked map[string]fileDates // see datesOf
}

// load is for reading workers only; top is left empty.
func (r Registry) load() (*snapshot, error) {
	written := r.modified() // before the read, so that it never vouches for newer content
	// Every command waits for this, so a well-formed file is decoded in one pass. The
	// store's way takes three, and is left to say what is wrong with any other.
	var wellFormed struct {
		Version  int                  `json:"version"`
		Workers  fields               `json:"workers"`
		Updated  json.RawMessage      `json:"lastUpdated"`
		Unmarked map[string]fileDates `json:"devtoolUnmarked"`
	}
	data, err := os.ReadFile(r.Path)
	if err == nil {
		err = json.Unmarshal(data, &wellFormed)
	}
	if err == nil && wellFormed.Version <= r.file().Version {
		dates := datesFrom(wellFormed.Updated, written)
		return &snapshot{path: r.Path, records: wellFormed.Workers, dates: dates, unmarked: wellFormed.Unmarked}, nil
	}
	top, err := r.file().Load()
	if err != nil {
		return nil, err
	}
	return r.newSnapshot(top, written)
}

func (r Registry) modified() time.Time {
	if info, err := os.Stat(r.Path); err == nil {
		return info.ModTime()
	}
	return time.Now()
}

func (r Registry) newSnapshot(top fields, written time.Time) (*snapshot, error) {
	s := &snapshot{path: r.Path, top: fields{}, dates: datesFrom(top[updatedField], written)}
	maps.Copy(s.top, top)
	_ = json.Unmarshal(top[unmarkedField], &s.unmarked) // without it the file's own time serves
	if data, ok := top[workersField]; ok {
		if err := json.Unmarshal(data, &s.records); err != nil {
			return nil, s.damaged(`"workers"`, errors.New("it must be an object"))
		}
	}
	if s.records == nil {
		s.records = fields{}
	}
	return s, nil
}

func (s *snapshot) damaged(part string, err error) error {
	return errs.Errorf("%s is damaged: %s: %w", s.path, part, err).
		WithHint("it was left as it is; repair it, or move it away to start afresh")
}

// update edits the registry under its lock. Nothing is saved when change fails.
func (r Registry) update(ctx context.Context, change func(*snapshot) error) error {
	return r.file().Update(ctx, func(top *fields) error {
		s, err := r.newSnapshot(*top, r.modified())
		if err != nil {
			return err
		}
		if err := change(s); err != nil {
			return err
		}
		if err := s.noteUnmarked(); err != nil {
			return err
		}
		delete(s.top, "version") // the store's own
		s.top[updatedField] = jsonString(timestamp(time.Now()))
		s.top[workersField], err = json.Marshal(s.records)
		*top = s.top
		return err
	})
}

func (s *snapshot) names() []string { return slices.Sorted(maps.Keys(s.records)) }

// worker is nil when there is none of that name.
func (s *snapshot) worker(id string) (*Worker, error) {
	data, ok := s.records[id]
	if !ok {
		return nil, nil
	}
	w, err := decodeWorker(id, data)
	if err != nil {
		return nil, s.damaged("worker "+id, err)
	}
	return w, nil
}

func (s *snapshot) workers() ([]*Worker, error) {
	var workers []*Worker
	for _, id := range s.names() {
		w, err := s.worker(id)
		if err != nil {
			return nil, err
		}
		workers = append(workers, w)
	}
	return workers, nil
}

func (s *snapshot) put(w *Worker) (err error) {
	s.records[w.ID], err = w.encode()
	return err
}

// Workers lists the records by name, without asking tmux.
func (r Registry) Workers() ([]*Worker, error) {
	s, err := r.load()
	if err != nil {
		return nil, err
	}
	return s.workers()
}
