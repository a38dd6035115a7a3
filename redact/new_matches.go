package redact

import (
	"fmt"
	"slices"
	"sync"

	"devtool/internal/git"
	"devtool/redact/internal/filekind"
)

// earlierMatches is the secrets that earlier versions of a file held. Comparing values,
// not lines, keeps an old test key old when its line is moved or reformatted.
type earlierMatches struct {
	all    bool // an earlier version is this very file
	counts map[value]int
	lines  map[valueOnLine]bool
	// removed is what the files held that each base lost. Every new file of a commit shares these.
	removed []*earlierMatches
}

// value is a secret whatever its tier, which an edit nearby or a rename can change.
type value struct {
	ruleID string
	hash   [16]byte
}

func (s secret) value() value { return value{s.rule.ID, s.hash} }

type valueOnLine struct {
	value
	context uint32
}

func (k *earlierMatches) add(earlier inventory) {
	if k.counts == nil {
		k.counts, k.lines = map[value]int{}, map[valueOnLine]bool{}
	}
	for _, o := range earlier.listed {
		k.counts[o.value()]++
		k.lines[valueOnLine{o.value(), o.context}] = true
	}
}

// isNew returns the test of whether an occurrence in current was added: a new
// value, or one more copy of an old one on a new line.
func (k earlierMatches) isNew(current inventory) func(occurrence) bool {
	var now earlierMatches
	now.add(current)
	return func(o occurrence) bool {
		line := valueOnLine{o.value(), o.context}
		before, onOldLine := k.counts[o.value()], k.lines[line]
		for _, removed := range k.removed {
			before += removed.counts[o.value()]
			onOldLine = onOldLine || removed.lines[line]
		}
		isNewCopy := now.counts[o.value()] > before && !onOldLine
		return !k.all && (before == 0 || isNewCopy)
	}
}

// earlierMatchesOf gathers what a file held in each base, given the changes from each.
// Where the file is new, any file that went may be the one it was renamed from.
func (w *worker) earlierMatchesOf(file string, bases [][]git.Change) (k earlierMatches, err error) {
	for _, changes := range bases {
		base := w.indexOf(changes)
		change, changed := base.byPath[file]
		if !changed {
			return earlierMatches{all: true}, nil
		}
		if change.Old.ID.Missing() {
			var removed *earlierMatches
			removed, err = base.removed()
			k.removed = append(k.removed, removed)
		} else {
			var earlier inventory
			earlier, err = w.cachedBlob(change.Old)
			k.add(earlier)
		}
		if err != nil {
			return k, fmt.Errorf("an earlier version of %s: %w", file, err)
		}
	}
	return k, nil
}

// changeIndex is a commit's changes from one base, arranged once for all of its files.
type changeIndex struct {
	byPath  map[string]git.Change
	removed func() (*earlierMatches, error)
}

// indexOf knows a list of changes by where it starts.
func (w *worker) indexOf(changes []git.Change) changeIndex {
	if len(changes) == 0 {
		return changeIndex{}
	}
	index, known := w.changeIndexes[&changes[0]]
	if known {
		return index
	}
	index.byPath = map[string]git.Change{}
	for _, change := range slices.Backward(changes) {
		index.byPath[change.New.Path] = change
	}
	index.removed = sync.OnceValues(func() (*earlierMatches, error) { return w.matchesRemovedBy(changes) })
	w.changeIndexes[&changes[0]] = index
	return index
}

func (w *worker) matchesRemovedBy(changes []git.Change) (*earlierMatches, error) {
	removed := &earlierMatches{}
	for _, change := range changes {
		if change.Old.ID.Missing() || !change.New.ID.Missing() {
			continue
		}
		earlier, err := w.cachedBlob(change.Old)
		if err != nil {
			return removed, err
		}
		removed.add(earlier)
	}
	return removed, nil
}

// blobKey is equal for two entries in which the same things would be found.
type blobKey struct {
	id      git.ID
	regular bool
	profile string
}

func (w *worker) keyOf(entry git.Entry) blobKey {
	profile, cached := w.profiles[entry.Path]
	if !cached {
		profile = entry.Path
		if !w.hasExemptions(entry.Path) {
			profile = "\x00" + filekind.Class(entry.Path) + "\x00" + w.set().Profile(entry.Path)
		}
		w.profiles[entry.Path] = profile
	}
	return blobKey{entry.ID, entry.Mode.Regular(), profile}
}

// hasExemptions reports whether what counts in a file may depend on its very path.
func (r *Redactor) hasExemptions(path string) bool {
	return r.gitleaks != nil || r.allowed.Has(path) || r.allowedByTeam.Has(path) || r.allowedValues[path] != nil
}

func (w *worker) cachedBlob(entry git.Entry) (found inventory, err error) {
	key := w.keyOf(entry)
	found, cached := w.blobs[key]
	if !cached {
		if found, err = w.readBlob(entry); err == nil {
			w.blobs[key] = found
		}
	}
	return found, err
}
