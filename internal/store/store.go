// Package store keeps state on disk: private, versioned, written under a lock
// and replaced by rename, so that a reader or a crash never sees half a file.
package store

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"devtool/internal/errs"
)

// UserDir is the folder for state that belongs to the user.
func UserDir() (string, error) {
	if dir := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "devtool"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", errs.Errorf("cannot find the state folder: %w", err).WithHint("set HOME or XDG_STATE_HOME")
	}
	return filepath.Join(home, ".local", "state", "devtool"), nil
}

// File is a JSON object of type T with a "version" field beside T's own. T
// must not write that field itself. A file without it counts as version 1.
type File[T any] struct {
	Path    string
	Version int // the format this program writes, and the newest it reads
}

// Load reads the file. One that does not exist gives T's zero value.
func (f File[T]) Load() (T, error) {
	var state T
	data, err := robustio.ReadFile(f.Path) // Windows refuses for a moment while it is replaced
	if errors.Is(err, fs.ErrNotExist) {
		return state, nil
	}
	if err != nil {
		return state, err
	}
	var header struct {
		Version int `json:"version"`
	}
	if err = json.Unmarshal(data, &header); err == nil && header.Version > f.Version {
		return state, errs.Errorf("%s has format version %d; this devtool reads up to %d", f.Path, header.Version, f.Version).
			WithHint("upgrade devtool")
	}
	if err == nil {
		err = json.Unmarshal(data, &state)
	}
	if err != nil {
		return state, errs.Errorf("%s is damaged: %w", f.Path, err).
			WithHint("it was left as it is; repair it, or move it away to start afresh")
	}
	return state, nil
}

// Update loads the file, lets change edit it and saves the result, all under
// its lock. Nothing is saved when change fails.
func (f File[T]) Update(ctx context.Context, change func(*T) error) error {
	unlock, err := Lock(ctx, f.Path+".lock")
	if err != nil {
		return err
	}
	defer unlock()
	state, err := f.Load()
	if err != nil {
		return err
	}
	if err := change(&state); err != nil {
		return err
	}
	data, err := f.encode(&state)
	if err != nil {
		return err
	}
	return WriteFile(f.Path, data, 0o600)
}

func (f File[T]) encode(state *T) ([]byte, error) {
	body, err := json.Marshal(state)
	if err != nil {
		return nil, err
	}
	fields, isObject := bytes.CutPrefix(body, []byte("{"))
	if !isObject {
		return nil, fmt.Errorf("state for %s is not a JSON object", f.Path)
	}
	object := fmt.Appendf(nil, `{"version":%d`, f.Version)
	if string(fields) != "}" {
		object = append(object, ',')
	}
	var out bytes.Buffer
	if err := json.Indent(&out, append(object, fields...), "", "  "); err != nil {
		return nil, err
	}
	return append(out.Bytes(), '\n'), nil
}
