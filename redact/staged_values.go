package redact

import (
	"path"
	"slices"

	"devtool/internal/git"
	"devtool/internal/report"
)

// followCommit keeps the store and the filter in step with what a commit does to
// the files that have values already: the filter has hidden those from the rules.
func (w *worker) followCommit(changes []git.Change) (warnings []report.Finding, err error) {
	values, err := valueStore(w.repo).Load()
	if err != nil || values.Paths() == nil {
		return nil, err
	}
	var edited []git.Entry
	var added, gone []string
	attributesChanged := false
	for _, change := range changes {
		name := change.New.Path
		if change.Old.ID.Missing() {
			added = append(added, name)
		}
		switch {
		case values.Has(name) && change.New.ID.Missing():
			gone = append(gone, name)
		case values.Has(name) && change.New.Mode.Regular():
			edited = append(edited, change.New)
		}
		attributesChanged = attributesChanged || path.Base(name) == attributesFile
	}
	filtered, err := w.repo.HasFilter()
	if err != nil {
		return nil, err
	}
	touched := len(edited)+len(gone) > 0
	if touched {
		warnings, err = w.keep(w.repo, func(k *keeper) error {
			if err := k.followRenames(added, gone); err != nil {
				return err
			}
			return k.pinAll(edited)
		})
	}
	if err != nil || !touched && !attributesChanged && filtered == wantsFilter(w.config) {
		return warnings, err
	}
	_, err = w.setFilter(w.ctx, nil)
	return warnings, err
}

func (k *keeper) followRenames(added, gone []string) error {
	if len(gone) == 0 {
		return nil
	}
	for _, path := range added {
		data, err := readWorkingFile(k.repo, path)
		if err != nil {
			return err
		}
		if err := k.followRename(path, data, gone); err != nil {
			return err
		}
	}
	return nil
}

func (k *keeper) pinAll(entries []git.Entry) error {
	for _, entry := range entries {
		file, err := k.file(entry.Path)
		if err != nil {
			return err
		}
		staged, err := readStagedBlob(k.objects, entry.ID)
		if err != nil {
			return err
		}
		pin(file, staged)
		if _, err := k.share(entry.Path, file); err != nil {
			return err
		}
	}
	return nil
}

// keepAll saves the values of redacted blobs and sets their filter. It must
// come before those blobs take the place of the ones with the values.
func (w *worker) keepAll(spared *git.Repo, redactions []redaction) ([]report.Finding, error) {
	var paths []string
	warnings, err := w.keep(spared, func(k *keeper) error {
		for _, r := range redactions {
			if err := k.learn(r); err != nil {
				return err
			}
			paths = append(paths, r.path)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	unfiltered, err := w.setFilter(w.ctx, paths)
	return slices.Concat(warnings, unfiltered), err
}
