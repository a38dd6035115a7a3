package redact

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"devtool/internal/ui"
	"devtool/redact/internal/kept"
	"devtool/redact/internal/originals"
)

// Restore fills the placeholders of the working files at or below paths, or of
// all, and returns the files it wrote. A failure is a value whose place is not
// certain. For those, aside writes the values next to each file instead.
func (r *Redactor) Restore(ctx context.Context, paths []string, aside bool) (written []string, failures []error, err error) {
	within, err := r.within(paths, aside)
	if err != nil {
		return nil, nil, err
	}
	w := r.newWorker(ctx, 0)
	defer w.close()
	job := &restoration{worker: w, within: within}
	if err := job.listOriginals(); err != nil {
		return nil, nil, err
	}
	if aside {
		err = job.setAside(len(paths) > 0)
	} else {
		err = job.restore()
	}
	slices.Sort(job.written)
	return slices.Compact(job.written), job.failures, err
}

// restoration is one run of Restore.
type restoration struct {
	*worker
	within    func(path string) bool
	originals []originals.Saved // the whole files that Apply saved, the newest first
	written   []string
	failures  []error
}

func (job *restoration) listOriginals() error {
	vault, worktree := job.vault()
	all, err := vault.List(job.ctx, worktree)
	job.originals = slices.DeleteFunc(all, func(saved originals.Saved) bool { return !job.within(saved.Path) })
	return err
}

func (job *restoration) fail(path string, err error) {
	job.failures = append(job.failures, fmt.Errorf("cannot restore %s: %w", path, err))
}

func (job *restoration) restore() error {
	if err := job.findRenamed(); err != nil {
		return err
	}
	values, err := valueStore(job.repo).Load()
	if err != nil {
		return err
	}
	paths := slices.DeleteFunc(values.Paths(), func(path string) bool { return path == messagePath || !job.within(path) })
	if err := job.updateFilter(job.ctx); err != nil {
		return err
	}
	var filled []string
	for _, path := range paths {
		file, err := values.File(path)
		if err == nil {
			err = job.fillFile(path, file)
		}
		if err != nil {
			job.fail(path, err)
			continue
		}
		filled = append(filled, path)
	}
	for _, saved := range job.originals {
		if err := job.settleOriginal(saved, values); err != nil {
			job.fail(saved.Path, err)
		}
	}
	return job.repo.Recheck(job.ctx, slices.Concat(filled, job.written))
}

func (job *restoration) fillFile(path string, file *kept.File) error {
	data, err := readWorkingFile(job.repo, path)
	if err != nil {
		return err
	}
	// With its other values hidden, the file reads as it was committed.
	redacted := hide(file, data, nil)
	filled := fill(file.FillAll, redacted)
	for _, f := range unsureFindings(path, filled.Unsure) {
		job.failures = append(job.failures, ui.Errorf("%s: %s", f.Location(), f.Message).WithHint("%s", f.Hint))
	}
	if bytes.Equal(filled.Text, data) {
		return nil
	}
	if err := rewriteKeptFile(job.ctx, job.repo, path, data, filled.Text); err != nil {
		return err
	}
	job.written = append(job.written, path)
	return nil
}

// settleOriginal forgets an original once its values are back in its file.
// One from before there was a store of values is put back here.
func (job *restoration) settleOriginal(saved originals.Saved, values *kept.Values) error {
	current, err := readWorkingFile(job.repo, saved.Path)
	if err != nil {
		return err
	}
	gone := ui.Errorf("its placeholders have been moved or removed").
		WithHint("the original is kept; `devtool redact restore --aside` writes it next to the file")
	if !saved.InStore || !values.Has(saved.Path) {
		restored, ok := saved.Undo(current)
		if !ok {
			return gone
		}
		if err := rewriteKeptFile(job.ctx, job.repo, saved.Path, current, restored); err != nil {
			return err
		}
		job.written = append(job.written, saved.Path)
		return saved.Forget()
	}
	file, err := values.File(saved.Path)
	if err != nil || current == nil { // it has been renamed, or is on another branch
		return err
	}
	if file.Hides() && bytes.Equal(hide(file, current, nil), current) {
		return gone
	}
	return saved.Forget()
}
