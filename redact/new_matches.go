package redact

import (
	"fmt"
	"slices"

	"devtool/internal/git"
	"devtool/redact/internal/filekind"
)

// earlierMatches is the secrets that earlier versions of a file held. Comparing values,
// not lines, keeps an old test key old when its line is moved or reformatted.
type earlierMatches struct {
	all    bool // an earlier version is this very file
	counts map[value]int
	lines  map[valueOnLine]bool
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
		before := k.counts[o.value()]
		isNewCopy := now.counts[o.value()] > before && !k.lines[valueOnLine{o.value(), o.context}]
		return !k.all && (before == 0 || isNewCopy)
	}
}

// earlierMatchesOf gathers what a file held in each base, given the changes from each.
// Where the file is new, any file that went may be the one it was renamed from.
func (w *worker) earlierMatchesOf(file string, bases [][]git.Change) (k earlierMatches, err error) {
	for _, changes := range bases {
		i := slices.IndexFunc(changes, func(c git.Change) bool { return c.New.Path == file })
		if i < 0 {
			return earlierMatches{all: true}, nil
		}
		isNewPath := changes[i].Old.ID.Missing()
		for j, change := range changes {
			mayBeRenamed := isNewPath && change.New.ID.Missing()
			if change.Old.ID.Missing() || j != i && !mayBeRenamed {
				continue
			}
			earlier, err := w.cachedBlob(change.Old)
			if err != nil {
				return k, fmt.Errorf("an earlier version of %s: %w", file, err)
			}
			k.add(earlier)
		}
	}
	return k, nil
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
			profile = "\x00" + filekind.Class(entry.Path) + "\x00" + w.set.Profile(entry.Path)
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
