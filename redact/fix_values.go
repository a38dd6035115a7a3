package redact

import (
	"time"

	"devtool/internal/git"
	"devtool/internal/report"
)

// keepValues saves what the rewrite takes out, before any index or ref moves.
// A value that a worktree has staged is the one in use. Any other is as old as
// its commit, and so does not displace one that was learned since.
func (f *fix) keepValues(checkouts []*git.Repo) ([]report.Finding, error) {
	inUse := map[git.Entry]bool{}
	for _, checkout := range checkouts {
		staged, err := checkout.StagedIDs(f.ctx, f.paths())
		if err != nil {
			return nil, err
		}
		for path, id := range staged {
			inUse[git.Entry{Path: path, ID: id}] = true
		}
	}
	var old, current []redaction
	for _, blob := range f.redacted {
		if inUse[git.Entry{Path: blob.path, ID: blob.change.Old.ID}] {
			blob.when = time.Now()
			current = append(current, blob.redaction)
		} else {
			old = append(old, blob.redaction)
		}
	}
	return f.keepAll(nil, append(append(old, current...), f.redactedTexts...))
}

func (f *fix) paths() (paths []string) {
	for _, blob := range f.redacted {
		paths = append(paths, blob.path)
	}
	return paths
}

// redactText takes the matches out of a message or an identity, and notes their values.
func (f *fix) redactText(text []byte, wanted func(occurrence) bool) ([]byte, error) {
	found, err := f.readText(string(text))
	if err != nil {
		return nil, err
	}
	redacted, values, err := f.redactMessage(text, found.only(wanted), wanted)
	f.redactedTexts = append(f.redactedTexts, values)
	return redacted, err
}

// renamedFrom lists the files that a commit removes, if it adds the one at path.
func renamedFrom(commit *git.Snapshot, path string) (removed []string) {
	for _, change := range commit.Changes() {
		switch {
		case change.New.Path == path && !change.Old.ID.Missing():
			return nil
		case change.New.ID.Missing():
			removed = append(removed, change.Old.Path)
		}
	}
	return removed
}
