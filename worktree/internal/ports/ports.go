// Package ports gives each of a user's worktrees, in whatever repository, a
// range of ports that no other has.
package ports

import (
	"context"
	"hash/fnv"
	"maps"
	"math"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"devtool/internal/errs"
	"devtool/internal/store"
)

// Range is some ports in a row. Its zero value is none.
type Range struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// Pool is the ports to choose from, and how many each worktree gets.
type Pool struct {
	Range
	Count int
}

// Check fails for a pool that holds no range.
func (p Pool) Check() error {
	valid := p.First >= 1 && p.Last <= math.MaxUint16
	fits := p.Count >= 1 && p.Count <= p.Last-p.First+1
	if !valid || !fits {
		return errs.Errorf("ports %d to %d cannot be shared out %d at a time", p.First, p.Last, p.Count).
			WithHint("correct port_first, port_last and port_count under [worktree]")
	}
	return nil
}

type state struct {
	Folders map[string]Range `json:"folders"`
}

func file() (store.File[state], error) {
	dir, err := store.UserDir()
	return store.File[state]{Path: filepath.Join(dir, "ports.json"), Version: 1}, err
}

// All gives the range of each folder that has one.
func All() (map[string]Range, error) {
	f, err := file()
	if err != nil {
		return nil, err
	}
	s, err := f.Load()
	return s.Folders, err
}

// Reserve gives the folder's range, choosing one if it has none. The folder must exist.
func Reserve(ctx context.Context, folder string, pool Pool) (Range, error) {
	all, err := All()
	if held, ok := all[folder]; ok || err != nil {
		return held, err
	}
	var chosen Range
	err = update(ctx, func(folders map[string]Range) error {
		maps.DeleteFunc(folders, func(other string, _ Range) bool {
			_, err := os.Stat(other)
			return os.IsNotExist(err)
		})
		chosen = folders[folder] // another run may have been quicker
		if chosen == (Range{}) {
			chosen = pool.choose(folder, folders, unused)
		}
		if chosen == (Range{}) {
			return errs.Errorf("no %d free ports in a row are left from %d to %d", pool.Count, pool.First, pool.Last).
				WithHint("remove a worktree, or widen port_first and port_last under [worktree]")
		}
		folders[folder] = chosen
		return nil
	})
	return chosen, err
}

// Release frees the folder's range.
func Release(ctx context.Context, folder string) error {
	return update(ctx, func(folders map[string]Range) error {
		delete(folders, folder)
		return nil
	})
}

func update(ctx context.Context, change func(map[string]Range) error) error {
	f, err := file()
	if err != nil {
		return err
	}
	return f.Update(ctx, func(s *state) error {
		if s.Folders == nil {
			s.Folders = map[string]Range{}
		}
		return change(s.Folders)
	})
}

// choose starts from a place that the folder's name gives, so that a worktree
// made again gets its old ports, and two users of one machine seldom meet.
func (p Pool) choose(folder string, taken map[string]Range, free func(port int) bool) Range {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(folder))
	slots := (p.Last - p.First + 1) / p.Count
	start := int(hash.Sum32() % uint32(slots))
	for i := range slots {
		first := p.First + (start+i)%slots*p.Count
		if r := (Range{first, first + p.Count - 1}); r.available(taken, free) {
			return r
		}
	}
	return Range{}
}

func (r Range) available(taken map[string]Range, free func(port int) bool) bool {
	for _, other := range taken {
		if r.First <= other.Last && other.First <= r.Last {
			return false
		}
	}
	for port := r.First; port <= r.Last; port++ {
		if !free(port) {
			return false
		}
	}
	return true
}

// unused reports whether a server could listen on the port at localhost.
func unused(port int) bool {
	if !canListen("127.0.0.1", port) {
		return false
	}
	return canListen("::1", port) || !canListen("::1", 0) // without IPv6, no port there will do
}

func canListen(host string, port int) bool {
	listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	return err == nil && listener.Close() == nil
}
