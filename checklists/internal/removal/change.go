package removal

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"devtool/internal/git"
	"devtool/internal/sniff"
	"devtool/internal/textfile"
)

// maxFileSize is the size past which a file is taken for data that nobody wrote.
const maxFileSize = 4 << 20

// change is the tree after a change, and both sides of what differs.
type change struct {
	Options
	repo   *git.Repo
	head   map[string]git.Entry // the id of a file that is only on disk is Missing
	paths  []string             // of head, sorted
	byBase map[string][]string  // paths by their last element
	dirs   map[string]bool
	edits  []*edit
	edited map[string]*edit

	mu         sync.Mutex
	unreadable []string
}

// edit is one changed path. A side is nil where the file is absent or not text.
type edit struct {
	git.Change
	before, after *document
	deleted       bool
	planned       bool // to be deleted, as it has one of the names given
	movedTo       string
}

func newChange(repo *git.Repo, opts Options) *change {
	return &change{Options: opts, repo: repo, head: map[string]git.Entry{}, edited: map[string]*edit{}, byBase: map[string][]string{}, dirs: map[string]bool{}}
}

func readChange(ctx context.Context, repo *git.Repo, opts Options) (*change, error) {
	c := newChange(repo, opts)
	var base []git.Entry
	var changes []git.Change
	var working []string
	var group errgroup.Group
	group.Go(func() (err error) { base, err = repo.Tree(ctx, opts.Base); return err })
	group.Go(func() (err error) {
		switch {
		case opts.Head != "":
			changes, err = repo.Diff(ctx, opts.Base, opts.Head)
		case opts.Staged:
			changes, err = repo.Staged(ctx, string(opts.Base))
		default:
			if changes, err = repo.Modified(ctx, string(opts.Base)); err == nil {
				working, err = repo.WorkingFiles(ctx)
			}
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, entry := range base {
		c.head[entry.Path] = entry
	}
	for _, one := range changes {
		c.apply(one.New)
	}
	for _, name := range working {
		if _, known := c.head[name]; !known {
			if info, err := os.Lstat(filepath.Join(repo.Root, name)); err == nil && info.Mode().IsRegular() {
				c.apply(git.Entry{Path: name, Mode: git.ModeFile})
			}
		}
	}
	c.planDeletions()
	c.index()
	return c, c.readEdits(ctx)
}

// apply makes entry the file at its path, or deletes that when it has no mode.
func (c *change) apply(entry git.Entry) *edit {
	e := c.edited[entry.Path]
	if e == nil {
		e = &edit{Change: git.Change{Old: c.head[entry.Path]}}
		c.edited[entry.Path] = e
	}
	e.New, e.deleted = entry, strings.Trim(string(entry.Mode), "0") == ""
	if c.head[entry.Path] = entry; e.deleted {
		delete(c.head, entry.Path)
	}
	return e
}

func (c *change) index() {
	c.paths = slices.Sorted(maps.Keys(c.head))
	for _, name := range c.paths {
		c.byBase[path.Base(name)] = append(c.byBase[path.Base(name)], name)
		for dir := path.Dir(name); !c.dirs[dir]; dir = path.Dir(dir) {
			c.dirs[dir] = true
			c.byBase[path.Base(dir)] = append(c.byBase[path.Base(dir)], dir)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.edited)) {
		if e := c.edited[name]; e.Old.Path != "" || !e.deleted {
			c.edits = append(c.edits, e)
		}
	}
}

func (c *change) exists(name string) bool {
	_, ok := c.head[name]
	return ok || c.dirs[name]
}

// untouched also holds for a working file that was only saved again.
func (c *change) untouched(name string) bool {
	e := c.edited[name]
	return e == nil || e.before != nil && e.after != nil && e.before.text == e.after.text
}

func (c *change) readEdits(ctx context.Context) error {
	var entries []git.Entry
	var sides []**document
	for _, e := range c.edits {
		if c.Role(e.New.Path) != Skipped {
			entries, sides = append(entries, e.Old, e.New), append(sides, &e.before, &e.after)
		}
	}
	err := c.read(ctx, entries, func(i int, data []byte) { *sides[i] = c.newDocument(entries[i].Path, data) })
	for _, e := range c.edits {
		if e.after == nil && !e.deleted { // without the new side, nothing can be called removed
			e.before = nil
		}
	}
	c.pairMoves()
	for _, e := range c.edits {
		if e.after != nil && e.before != nil {
			e.after.earlier = e.before
		}
		if e.after != nil {
			e.after.changed = e.Old.Path == "" || e.before != nil && !c.untouched(e.New.Path)
		}
	}
	return err
}

// read calls visit, from several goroutines, with the text of each entry that has any.
func (c *change) read(ctx context.Context, entries []git.Entry, visit func(i int, text []byte)) error {
	deliver := func(i int, data []byte, err error) {
		if err != nil && c.Role(entries[i].Path) != Skipped {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.unreadable = append(c.unreadable, entries[i].Path)
		} else if data = asText(data); data != nil {
			visit(i, data)
		}
	}
	workers := min(runtime.GOMAXPROCS(0), 8, 1+len(entries)/200)
	var group errgroup.Group
	for worker := range workers {
		group.Go(func() error {
			var ids []git.ID
			var indexes []int
			for i := worker * len(entries) / workers; i < (worker+1)*len(entries)/workers; i++ {
				switch entry := entries[i]; {
				case !entry.Mode.Regular():
				case entry.ID.Missing():
					data, err := readWorking(filepath.Join(c.repo.Root, entry.Path))
					deliver(i, data, err)
				default:
					ids, indexes = append(ids, entry.ID), append(indexes, i)
				}
			}
			return c.repo.EachBlob(ctx, ids, maxFileSize, func(i int, data []byte, err error) { deliver(indexes[i], data, err) })
		})
	}
	return group.Wait()
}

func readWorking(name string) ([]byte, error) {
	info, err := os.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) || err == nil && (!info.Mode().IsRegular() || info.Size() > maxFileSize) {
		return nil, nil
	}
	return os.ReadFile(name)
}

// asText gives nil for a binary.
func asText(data []byte) []byte {
	if sniff.IsBinary(data) {
		return nil
	}
	text, _ := textfile.Decode(data)
	return text
}

// pairMoves finds where each deleted file went: to a new one with its id, or with most of its lines.
func (c *change) pairMoves() {
	byID, byLine := map[git.ID]*edit{}, map[string][]*edit{}
	for _, e := range c.edits {
		if e.Old.Path == "" {
			byID[e.New.ID] = e
			for line := range e.after.lineSet() {
				byLine[line] = append(byLine[line], e)
			}
		}
	}
	for _, e := range c.edits {
		if !e.deleted || e.planned {
			continue
		}
		best, lines, shared := byID[e.Old.ID], e.before.lineSet(), map[*edit]int{}
		for line := range lines {
			for _, other := range byLine[line][:min(len(byLine[line]), 20)] {
				shared[other]++
			}
		}
		for other, n := range shared {
			if 2*n > max(len(lines), len(other.after.lineSet())/2) && (best == nil || n > shared[best] || n == shared[best] && other.New.Path < best.New.Path) {
				best = other
			}
		}
		if best != nil {
			if e.movedTo = best.New.Path; best.after != nil {
				best.after.earlier = e.before
			}
		}
	}
}

func (c *change) addedLines() map[string]func() []string {
	added := map[string]func() []string{}
	for _, e := range c.edits {
		if e.after != nil && !c.untouched(e.New.Path) {
			added[e.New.Path] = e.after.addedLines
		}
	}
	return added
}
