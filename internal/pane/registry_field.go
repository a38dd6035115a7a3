package pane

import (
	"context"
	"encoding/json"
)

// Field reads a top-level field that another tool keeps in the registry. It is
// nil when absent or null.
func Field[T any](r Registry, name string) (*T, error) {
	top, err := r.file().Load()
	if err != nil {
		return nil, err
	}
	return decodeField[T](&snapshot{path: r.Path, top: top}, name)
}

// UpdateField replaces a top-level field under the registry's lock. nil stands
// for an absent one, both ways.
func UpdateField[T any](ctx context.Context, r Registry, name string, change func(*T) (*T, error)) error {
	return r.update(ctx, func(s *snapshot) error {
		value, err := decodeField[T](s, name)
		if err != nil {
			return err
		}
		value, err = change(value)
		if err != nil {
			return err
		}
		if value == nil {
			delete(s.top, name)
			return nil
		}
		s.top[name], err = json.Marshal(value)
		return err
	})
}

func decodeField[T any](s *snapshot, name string) (value *T, err error) {
	if data, ok := s.top[name]; ok {
		if err := json.Unmarshal(data, &value); err != nil {
			return nil, s.damaged(name, err)
		}
	}
	return value, nil
}
