package redact

import (
	"path/filepath"
	"slices"

	"devtool/internal/git"
	"devtool/redact/internal/baseline"
)

func (r *Redactor) baselinePath() string {
	if path := r.config.Redact.Baseline; filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(r.root, r.config.Redact.Baseline)
}

func (o occurrence) baselineEntry(path string) baseline.Entry {
	const unguessable = 24 // bytes of a token
	guessable := o.rule.Own || o.rule.Action.IsGuess() || o.size < unguessable
	return baseline.Entry{Path: path, Rule: o.rule.ID, Digest: baseline.Digest(o.hash[:], guessable)}
}

func (o occurrence) baselineEntryIn(commit git.ID, path string) baseline.Entry {
	entry := o.baselineEntry(path)
	entry.Commit = string(commit)
	return entry
}

// unaccepted drops what the baseline accepts. The file is the team's, so where a
// commit or push is at stake (guarding), it has no say over own patterns, nor
// over a value that this clone has redacted.
func (r *Redactor) unaccepted(path string, found []occurrence, guarding bool) []occurrence {
	return r.withoutEntries("", path, found, guarding)
}

// unacceptedIn is unaccepted for what a commit adds, which entries for that commit accept too.
func (r *Redactor) unacceptedIn(commit git.ID, path string, found []occurrence, guarding bool) []occurrence {
	return r.unaccepted(path, r.withoutEntries(commit, path, found, guarding), guarding)
}

func (r *Redactor) withoutEntries(commit git.ID, path string, found []occurrence, guarding bool) []occurrence {
	if len(r.baseline) == 0 || len(found) == 0 {
		return found
	}
	used := baseline.Baseline{}
	return slices.DeleteFunc(slices.Clone(found), func(o occurrence) bool {
		entry := o.baselineEntryIn(commit, path)
		used[entry]++
		if used[entry] > r.baseline[entry] {
			return false
		}
		return !guarding || !o.rule.Own && !r.wasRedacted(o)
	})
}

// wasRedacted errs towards yes where the store cannot be read.
func (r *Redactor) wasRedacted(o occurrence) bool {
	digests, err := r.redactedHere()
	return err != nil || digests[o.digest()]
}

// accepted is the values in a file that the baseline accepts everywhere they stand.
func (r *Redactor) accepted(path string, found inventory) map[secret]bool {
	accepted := map[secret]bool{}
	if len(r.baseline) > 0 {
		for _, o := range found.listed {
			accepted[o.secret] = true
		}
		for _, o := range r.unaccepted(path, found.listed, true) {
			delete(accepted, o.secret)
		}
	}
	return accepted
}
