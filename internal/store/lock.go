package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const lockPoll = 2 * time.Millisecond

// ErrLocked means that another process holds the lock.
var ErrLocked = errors.New("held by another process")

// Lock waits for an exclusive lock on path, creating it and its folder. The
// system releases it when the process dies, so it is never stale.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	return acquire(path, func(lock *flock.Flock) (bool, error) { return lock.TryLockContext(ctx, lockPoll) })
}

// TryLock is Lock without the wait: it fails with ErrLocked.
func TryLock(path string) (unlock func(), err error) {
	return acquire(path, (*flock.Flock).TryLock)
}

func acquire(path string, try func(*flock.Flock) (bool, error)) (func(), error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path, flock.SetPermissions(0o600))
	held, err := try(lock)
	if err == nil && !held {
		err = ErrLocked
	}
	if err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	return func() { _ = lock.Unlock() }, nil
}
