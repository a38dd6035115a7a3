package kept

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"

	"devtool/internal/errs"
	"devtool/internal/store"
	"devtool/redact/internal/sealed"
)

// Store is the one state file with a clone's values.
type Store struct{ Path string }

// stored is the file's format. Each path is sealed alone, so that reading one costs little.
type stored struct {
	Key   sealed.Key   `json:"key"`
	Files []storedFile `json:"files"`
}

type storedFile struct {
	Path   Text   `json:"path"`
	Sealed []byte `json:"sealed"`
}

// Values is what the store held when it was read.
type Values struct {
	source string
	key    sealed.Key
	sealed map[string][]byte

	opening sync.Mutex
	opened  map[string]*File
}

func (s Store) file() store.File[stored] { return store.File[stored]{Path: s.Path, Version: 1} }

func (s Store) valuesOf(state stored) *Values {
	values := &Values{source: s.Path, key: state.Key, sealed: map[string][]byte{}, opened: map[string]*File{}}
	for _, file := range state.Files {
		values.sealed[string(file.Path)] = file.Sealed
	}
	return values
}

// Load reads the store. One that does not exist is empty.
func (s Store) Load() (*Values, error) {
	state, err := s.file().Load()
	return s.valuesOf(state), err
}

var errUnchanged = errors.New("nothing to save")

// Update lets change edit the values, and saves them, all under the store's lock.
func (s Store) Update(ctx context.Context, change func(*Values) error) error {
	err := s.file().Update(ctx, func(state *stored) error {
		if state.Key == nil {
			state.Key = sealed.NewKey()
		}
		values := s.valuesOf(*state)
		if err := change(values); err != nil {
			return err
		}
		if err := values.seal(); err != nil {
			return err
		}
		state.Files = nil
		for _, path := range values.Paths() {
			state.Files = append(state.Files, storedFile{Text(path), values.sealed[path]})
		}
		return nil
	})
	if errors.Is(err, errUnchanged) {
		return nil
	}
	return err
}

// seal stores each opened file that has changed.
func (v *Values) seal() error {
	outcome := errUnchanged
	for path, file := range v.opened {
		plain, err := json.Marshal(file)
		if err != nil {
			return err
		}
		before, _ := v.key.Open(v.sealed[path]) // a new path has nothing to open
		if len(file.Slots) == 0 || bytes.Equal(plain, before) {
			continue
		}
		if v.sealed[path], err = v.key.Seal(plain); err != nil {
			return err
		}
		outcome = nil
	}
	return outcome
}

// Paths lists the files that had values when the store was read, in order.
func (v *Values) Paths() []string { return slices.Sorted(maps.Keys(v.sealed)) }

// Has reports whether Paths lists path.
func (v *Values) Has(path string) bool { return v.sealed[path] != nil }

// Lineages lists the names of each file that was renamed, those that are not saved yet too.
func (v *Values) Lineages() (map[string][]string, error) {
	for _, path := range v.Paths() {
		if _, err := v.File(path); err != nil {
			return nil, err
		}
	}
	lineages := map[string][]string{}
	for path, file := range v.opened {
		if file.Lineage != "" {
			lineages[file.Lineage] = append(lineages[file.Lineage], path)
		}
	}
	return lineages, nil
}

// Digests has those of every file.
func (v *Values) Digests() (map[string]bool, error) {
	digests := map[string]bool{}
	for _, path := range v.Paths() {
		file, err := v.File(path)
		if err != nil {
			return nil, err
		}
		for _, digest := range file.Digests {
			digests[digest] = true
		}
	}
	return digests, nil
}

// File returns what is kept for a path, which may be nothing. Within Update,
// changes to it are saved.
func (v *Values) File(path string) (*File, error) {
	v.opening.Lock()
	defer v.opening.Unlock()
	if file := v.opened[path]; file != nil {
		return file, nil
	}
	file := &File{}
	if v.Has(path) {
		plain, err := v.key.Open(v.sealed[path])
		if err == nil {
			err = json.Unmarshal(plain, file)
		}
		if err != nil {
			return nil, errs.Errorf("%s is damaged: the values of %s cannot be read", v.source, path).
				WithHint("it was left as it is; put back a copy, or move it away to start afresh")
		}
	}
	v.opened[path] = file
	return file, nil
}
