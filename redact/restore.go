package redact

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"devtool/internal/errs"
	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/redact/internal/kept"
	"devtool/redact/internal/originals"
)

// RestoreResult is what RestoreValues did, and what it left.
type RestoreResult struct {
	Written []string
	// Left has a warning for a placeholder whose value is not certain, and a
	// notice for a file with others, for which this clone has no value.
	Left     []report.Finding
	Failures []error
}

// Restore is RestoreValues, for a caller that need not know what was left.
func (r *Redactor) Restore(ctx context.Context, paths []string, aside bool) (written []string, failures []error, err error) {
	result, err := r.RestoreValues(ctx, paths, aside)
	return result.Written, result.Failures, err
}

// RestoreValues fills the placeholders of the working files at or below paths,
// or of all. With aside, it writes the values next to each file instead.
func (r *Redactor) RestoreValues(ctx context.Context, paths []string, aside bool) (RestoreResult, error) {
	within, err := r.within(paths, aside)
	if err != nil {
		return RestoreResult{}, err
	}
	w := r.newWorker(ctx)
	defer w.close()
	job := &restoration{worker: w, within: within}
	if err := job.listOriginals(); err != nil {
		return RestoreResult{}, err
	}
	if aside {
		err = job.setAside(len(paths) > 0)
	} else {
		err = job.restore()
	}
	job.Written = slices.Compact(slices.Sorted(slices.Values(job.Written)))
	return job.RestoreResult, err
}

// restoration is one run of RestoreValues.
type restoration struct {
	*worker
	RestoreResult
	within    func(path string) bool
	originals []originals.Saved // the whole files that Apply saved, the newest first
	files     fileWriter
}

func (job *restoration) listOriginals() error {
	vault, worktree := job.vault()
	all, err := vault.List(job.ctx, worktree)
	job.originals = slices.DeleteFunc(all, func(saved originals.Saved) bool { return !job.within(saved.Path) })
	return err
}

func (job *restoration) fail(path string, err error) {
	job.Failures = append(job.Failures, fmt.Errorf("cannot restore %s: %w", path, err))
}

func (job *restoration) restore() error {
	candidates, err := job.candidates()
	if err != nil {
		return err
	}
	if err := job.findRenamed(slices.Sorted(maps.Keys(candidates))); err != nil {
		return err
	}
	values, err := valueStore(job.repo).Load()
	if err != nil {
		return err
	}
	if err := job.updateFilter(job.ctx); err != nil {
		return err
	}
	withValues := slices.DeleteFunc(values.Paths(), func(path string) bool { return path == messagePath || !job.within(path) })
	touched := slices.Clone(withValues)
	for _, saved := range job.originals {
		touched = append(touched, saved.Path)
	}
	job.files = newFileWriter(job.ctx, job.repo, touched)
	var filled []string
	for _, path := range withValues {
		if err := job.ctx.Err(); err != nil {
			return err
		}
		delete(candidates, path)
		if err := job.fillFile(path, values); err != nil {
			job.fail(path, err)
			continue
		}
		filled = append(filled, path)
	}
	for _, saved := range job.originals {
		if err := job.ctx.Err(); err != nil {
			return err
		}
		if err := job.settleOriginal(saved, values); err != nil {
			job.fail(saved.Path, err)
		}
	}
	for _, path := range job.Written {
		delete(candidates, path)
	}
	for path, placeholders := range candidates {
		job.noteOthers(path, placeholders)
	}
	return job.repo.Recheck(job.ctx, slices.Concat(filled, job.Written))
}

// candidates counts the placeholders of each working file that has one, or has a match.
func (job *restoration) candidates() (map[string]int, error) {
	placeholders := map[string]int{}
	_, err := job.scanFiles(job.ctx, nil, oneAtATime(func(_ *worker, file diskFile, found inventory) error {
		if len(found.listed)+len(found.placeholders) > 0 && job.within(file.path) {
			placeholders[file.path] = len(found.placeholders)
		}
		return nil
	}))
	return placeholders, err
}

func (job *restoration) noteOthers(path string, placeholders int) {
	if placeholders > 0 {
		job.Left = append(job.Left, report.Finding{
			Rule: placeholderRule.ID, Severity: report.Notice, File: path,
			Message: "left " + words.Count(placeholders, "placeholder") + " for which this clone has no value",
		})
	}
}

func (job *restoration) fillFile(path string, values *kept.Values) error {
	file, err := values.File(path)
	if err != nil {
		return err
	}
	data, err := readWorkingFile(job.repo, path)
	if err != nil {
		return err
	}
	filled := complete(file, data)
	job.Left = append(job.Left, unsureFindings(path, filled.Unsure)...)
	if filled.Unsure == nil {
		job.noteOthers(path, filled.Left)
	}
	if bytes.Equal(filled.Text, data) {
		return nil
	}
	if err := job.files.replace(path, data, filled.Text); err != nil {
		return err
	}
	job.Written = append(job.Written, path)
	return nil
}

// settleOriginal forgets an original once its values are back in its file.
// One from before there was a store of values is put back here.
func (job *restoration) settleOriginal(saved originals.Saved, values *kept.Values) error {
	current, err := readWorkingFile(job.repo, saved.Path)
	if err != nil {
		return err
	}
	gone := errs.Errorf("its placeholders have been moved or removed").
		WithHint("the original is kept; `devtool redact restore --aside` writes it next to the file")
	if !saved.InStore || !values.Has(saved.Path) {
		restored, ok := saved.Undo(current)
		if !ok {
			return gone
		}
		if err := job.files.replace(saved.Path, current, restored); err != nil {
			return err
		}
		job.Written = append(job.Written, saved.Path)
		return saved.Forget()
	}
	file, err := values.File(saved.Path)
	if err != nil || current == nil { // it has been renamed, or is on another branch
		return err
	}
	now, then := complete(file, current), fill(file.Fill, saved.Redacted)
	if now.Values < then.Values && (now.Unsure != nil || now.Values == 0) {
		return gone
	}
	return saved.Forget()
}

// complete fills a working file that may have some of its values already. With
// those hidden it reads as it was committed, which is how places are known.
func complete(file *kept.File, data []byte) kept.Filled {
	return fill(file.Fill, hide(file, data, nil))
}
