// Package readiness tells how far each worktree is from being merged: the size of
// its work, whether that is pushed, and what it would conflict with. Work that is
// not committed counts too. Answers are cached until a commit or a file changes.
package readiness

import (
	"context"
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"devtool/internal/git"
	"devtool/internal/store"
)

// measure is what can be said of one worktree alone.
type measure struct {
	Files     int      `json:"files"`
	Added     int      `json:"added"`
	Deleted   int      `json:"deleted"`
	Unpushed  int      `json:"unpushed"`
	Paths     []string `json:"paths"`
	Conflicts []string `json:"conflicts"`
}

// Result is the readiness of one Work.
type Result struct {
	Files, Added, Deleted int
	Unpushed              int      // commits that neither a remote nor the default branch has
	Conflicts             []string // files, against the default branch
	Clashes               []Clash
	Err                   error // why the rest is not known
}

// Clash is a conflict with another Work.
type Clash struct {
	With  int // its index
	Files []string
}

// cache has the answers of the last review, by the digest of all that they depend on.
type cache struct {
	Measures map[string]measure  `json:"measures"`
	Clashes  map[string][]string `json:"clashes"`
}

type review struct {
	repo   *git.Repo // over a scratch folder
	trunks []git.ID
	known  cache
}

// Review has a Result for each of works. trunks are the default branch's tips, first the one that a merge would go into.
func Review(ctx context.Context, repo *git.Repo, trunks []git.ID, works []Work) ([]Result, error) {
	scratch, err := git.NewScratch()
	if err != nil {
		return nil, err
	}
	defer scratch.Close()
	file := store.File[cache]{Path: filepath.Join(repo.StateDir(), "readiness.json"), Version: 1}
	r := review{repo: scratch.Over(repo), trunks: trunks}
	r.known, _ = file.Load() // all that it holds can be worked out again

	subjects := make([]*subject, len(works))
	inParallel(len(works), func(i int) {
		s := newSubject(ctx, works[i], trunks, scratch)
		if s.err == nil {
			s.measure, s.err = r.measure(ctx, s)
		}
		subjects[i] = s
	})
	pairs := overlapping(subjects)
	inParallel(len(pairs), func(i int) { pairs[i].files, pairs[i].err = r.clash(ctx, pairs[i]) })

	results, fresh := collect(subjects, pairs)
	if !fresh.hasKeysOf(r.known) {
		_ = file.Update(ctx, func(stored *cache) error { // a repository that is read-only can still be listed
			*stored = fresh
			return nil
		})
	}
	return results, ctx.Err()
}

func inParallel(count int, work func(i int)) {
	var group errgroup.Group
	group.SetLimit(2 * runtime.GOMAXPROCS(0)) // half the time goes on starting git
	for i := range count {
		group.Go(func() error {
			work(i)
			return nil
		})
	}
	_ = group.Wait()
}

func (r review) measure(ctx context.Context, s *subject) (m measure, err error) {
	if cached, found := r.known.Measures[s.key]; found {
		return cached, nil
	}
	snapshot, err := s.snapshot()
	if err != nil {
		return m, err
	}
	base, err := s.Base(ctx, r.repo, r.trunks)
	if err != nil || base == snapshot {
		return m, err
	}
	stats, err := r.repo.DiffStat(ctx, base, snapshot)
	if err != nil {
		return m, err
	}
	for _, stat := range stats {
		m.Files++
		m.Added += stat.Added
		m.Deleted += stat.Deleted
		m.Paths = append(m.Paths, stat.Path)
		if stat.FormerPath != "" {
			m.Paths = append(m.Paths, stat.FormerPath)
		}
	}
	if m.Unpushed, err = r.repo.Unpushed(ctx, []string{string(s.Head)}, r.trunks); err != nil || base == r.trunks[0] {
		return m, err
	}
	merged, err := r.repo.MergeTrees(ctx, r.trunks[0], snapshot)
	m.Conflicts = merged.Conflicts
	return m, err
}

func collect(subjects []*subject, pairs []*pair) ([]Result, cache) {
	fresh := cache{Measures: map[string]measure{}, Clashes: map[string][]string{}}
	results := make([]Result, len(subjects))
	for i, s := range subjects {
		m := s.measure
		results[i] = Result{Files: m.Files, Added: m.Added, Deleted: m.Deleted, Unpushed: m.Unpushed, Conflicts: m.Conflicts, Err: s.err}
		if s.err == nil {
			fresh.Measures[s.key] = m
		}
	}
	for _, p := range pairs {
		a, b := &results[p.ai], &results[p.bi]
		if p.err != nil {
			a.Err, b.Err = p.err, p.err
			continue
		}
		fresh.Clashes[p.key()] = p.files
		if len(p.files) > 0 {
			a.Clashes = append(a.Clashes, Clash{With: p.bi, Files: p.files})
			b.Clashes = append(b.Clashes, Clash{With: p.ai, Files: p.files})
		}
	}
	return results, fresh
}

func (c cache) hasKeysOf(other cache) bool {
	sameMeasures := maps.EqualFunc(c.Measures, other.Measures, func(_, _ measure) bool { return true })
	return sameMeasures && maps.EqualFunc(c.Clashes, other.Clashes, slices.Equal)
}
