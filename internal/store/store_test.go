package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

type counter struct {
	N int `json:"n,omitempty"`
}

func counterFile(t *testing.T) File[counter] {
	return File[counter]{Path: filepath.Join(t.TempDir(), "counter.json"), Version: 1}
}

func TestParallelUpdatesLoseNothing(t *testing.T) {
	file := counterFile(t)
	var all sync.WaitGroup
	for range 30 {
		all.Go(func() {
			if err := file.Update(t.Context(), func(c *counter) error { c.N++; return nil }); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	data, _ := os.ReadFile(file.Path)
	if want := "{\n  \"version\": 1,\n  \"n\": 30\n}\n"; string(data) != want || ModeOr(file.Path, 0) != 0o600 {
		t.Fatalf("got %q with mode %v", data, ModeOr(file.Path, 0))
	}
}

func TestUnreadableStateIsNamedAndKept(t *testing.T) {
	for _, content := range []string{"", "{", "[]", `{"n": "x"}`, `{"version": 2}`} {
		file := counterFile(t)
		if err := os.WriteFile(file.Path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		err := file.Update(t.Context(), func(*counter) error { return nil })
		after, _ := os.ReadFile(file.Path)
		if err == nil || !strings.Contains(err.Error(), file.Path) || string(after) != content {
			t.Errorf("%q: error %v, file now %q", content, err, after)
		}
	}
}

func TestFailedReplaceLeavesTheOldFileAndNoLitter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "notes")
	if err := WriteFile(path, []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	err := Replace(path, 0o644, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return io.ErrUnexpectedEOF
	})
	data, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, io.ErrUnexpectedEOF) || string(data) != "old" || len(entries) != 1 {
		t.Fatalf("error %v, content %q, %d files", err, data, len(entries))
	}
}

func TestTryLockFailsWhileHeld(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "lock")
	unlock, err := TryLock(path)
	if err != nil {
		t.Fatal(err)
	}
	defer unlock()
	if _, err := TryLock(path); !errors.Is(err, ErrLocked) {
		t.Fatalf("got %v", err)
	}
}
