package removal

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"devtool/internal/git"
)

// change is the tree after a change, and both sides of what differs.
type change struct {
	Options
	repo   *git.Repo
	head   tree
	edits  []*edit // in order of path
	edited map[string]*edit

	mu        sync.Mutex
	unchecked map[string]Obstacle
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
	head := tree{files: map[string]git.Entry{}}
	return &change{Options: opts, repo: repo, head: head, edited: map[string]*edit{}, unchecked: map[string]Obstacle{}}
}

func readChange(ctx context.Context, repo *git.Repo, opts Options) (*change, error) {
	c := newChange(repo, opts)
	var base []git.Entry
	var changes []git.Change
	var working []string
	var group errgroup.Group
	group.Go(func() (err error) {
		base, err = repo.Tree(ctx, opts.Base)
		return err
	})
	group.Go(func() (err error) {
		changes, working, err = c.listChanges(ctx)
		return err
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, entry := range base {
		c.head.files[entry.Path] = entry
	}
	for _, one := range changes {
		c.apply(one.New)
	}
	for _, name := range working {
		if !c.head.has(name) && c.isWorkingFile(name) {
			c.apply(git.Entry{Path: name, Mode: git.ModeFile})
		}
	}
	c.planDeletions()
	c.head.index()
	return c, c.readEdits(ctx)
}

// listChanges also gives every working file when those are compared, as the untracked ones are no changes to git.
func (c *change) listChanges(ctx context.Context) (changes []git.Change, working []string, err error) {
	switch {
	case c.Head != "":
		changes, err = c.repo.Diff(ctx, c.Base, c.Head)
	case c.Staged:
		changes, err = c.repo.Staged(ctx, string(c.Base))
	default:
		changes, err = c.repo.Modified(ctx, string(c.Base))
		if err == nil {
			working, err = c.repo.WorkingFiles(ctx)
		}
	}
	return changes, working, err
}

// apply makes entry the file at its path, or deletes that when it has no mode.
func (c *change) apply(entry git.Entry) *edit {
	e := c.edited[entry.Path]
	if e == nil {
		e = &edit{Change: git.Change{Old: c.head.files[entry.Path]}}
		c.edited[entry.Path] = e
	}
	e.New = entry
	e.deleted = strings.Trim(string(entry.Mode), "0") == ""
	c.head.files[entry.Path] = entry
	if e.deleted {
		delete(c.head.files, entry.Path)
	}
	return e
}

func (c *change) readEdits(ctx context.Context) error {
	var entries []git.Entry
	var sides []**document
	for _, name := range slices.Sorted(maps.Keys(c.edited)) {
		e := c.edited[name]
		if e.deleted && e.Old.Path == "" {
			continue
		}
		c.edits = append(c.edits, e)
		if c.Role(name) == Skipped {
			continue
		}
		entries = append(entries, e.Old, e.New)
		sides = append(sides, &e.before, &e.after)
	}
	err := c.read(ctx, entries, func(i int, text []byte) {
		d := c.newDocument(entries[i].Path, text)
		d.outline() // while there are several goroutines
		*sides[i] = d
	})
	for _, e := range c.edits {
		c.compareSides(e)
	}
	c.edits = slices.DeleteFunc(c.edits, func(e *edit) bool { return c.edited[e.New.Path] == nil })
	c.pairMoves()
	return err
}

// compareSides forgets the old side when the new one says nothing, so that nothing is called removed for that.
func (c *change) compareSides(e *edit) {
	if e.after != nil {
		e.after.earlier = e.before
		e.after.changed = e.before != nil || e.Old.Path == ""
	}
	switch {
	case e.deleted || e.before == nil:
	case e.after == nil:
		e.before = nil
	case e.after.text == e.before.text: // a working file that was only saved again
		delete(c.edited, e.New.Path)
	case e.after.outline().Broken:
		if !e.before.outline().Broken && e.after.role() != Fixture {
			c.unchecked[e.New.Path] = Unparsable
		}
		e.before = nil
	}
}

// maxOwnersOfALine bounds the work for a line such as "return nil", which many new files have.
const maxOwnersOfALine = 20

// pairMoves finds where each deleted file went: to a new one with its id, or with most of its lines.
func (c *change) pairMoves() {
	byID := map[git.ID]*edit{}
	byLine := map[string][]*edit{}
	for _, e := range c.edits {
		if e.Old.Path != "" {
			continue
		}
		byID[e.New.ID] = e
		for line := range e.after.lineSet() {
			if len(byLine[line]) < maxOwnersOfALine {
				byLine[line] = append(byLine[line], e)
			}
		}
	}
	for _, e := range c.edits {
		if e.deleted && !e.planned {
			e.moveTo(byID[e.Old.ID], byLine)
		}
	}
}

func (e *edit) moveTo(best *edit, byLine map[string][]*edit) {
	shared := map[*edit]int{}
	for line := range e.before.lineSet() {
		for _, other := range byLine[line] {
			shared[other]++
		}
	}
	for _, other := range slices.SortedFunc(maps.Keys(shared), func(a, b *edit) int { return strings.Compare(a.New.Path, b.New.Path) }) {
		mostlyTheSame := 2*shared[other] > max(len(e.before.lineSet()), len(other.after.lineSet())/2)
		if mostlyTheSame && shared[other] > shared[best] {
			best = other
		}
	}
	if best == nil {
		return
	}
	e.movedTo = best.New.Path
	if best.after != nil {
		best.after.earlier = e.before
	}
}

func (c *change) addedLines() map[string]func() []string {
	added := map[string]func() []string{}
	for _, e := range c.edits {
		if e.after != nil {
			added[e.New.Path] = e.after.addedLines
		}
	}
	return added
}
