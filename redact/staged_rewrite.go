package redact

import (
	"errors"
	"fmt"
	"time"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/rewrite"
)

// redactStaged prepares every new blob first, so that the index changes
// completely or not at all.
func (w *worker) redactStaged(commit *pendingCommit, files []stagedFile, result *StagedResult) error {
	var prepared []preparedFile
	blobs := w.repo.NewBlobBatch()
	defer blobs.Close()
	for _, file := range files {
		ready, err := w.prepare(file, blobs, commit.options.Diff, result)
		if broken, ok := errors.AsType[*rewrite.BreaksError](err); ok {
			result.Findings = append(result.Findings, w.findings(file.New.Path, file.found, asUnfixable(broken.Reason))...)
			continue
		}
		if err != nil {
			return fmt.Errorf("cannot redact %s: %w", file.New.Path, err)
		}
		prepared = append(prepared, ready)
	}
	if commit.options.Diff {
		for _, file := range prepared {
			result.Findings = append(result.Findings, w.findings(file.path, file.matches, asFound(""))...)
		}
		return nil
	}
	if len(prepared) == 0 || result.Incomplete() || report.FailOnError.Fails(result.Findings) {
		return nil
	}
	ids, err := blobs.Write(w.ctx)
	if err != nil {
		return fmt.Errorf("cannot store the redacted files: %w", err)
	}
	for i, id := range ids {
		prepared[i].change.New.ID = id
		prepared[i].after = w.blobSource(id)
	}
	return w.stage(commit, prepared, result)
}

// preparedFile is a redacted blob that is not in the index yet.
type preparedFile struct {
	redaction
	change git.Change
}

// prepare adds the file's redacted blob to blobs, or adds its preview to the result.
func (w *worker) prepare(file stagedFile, blobs *git.BlobBatch, preview bool, result *StagedResult) (preparedFile, error) {
	ready := preparedFile{redaction{path: file.New.Path, matches: file.found, when: time.Now()}, git.Change{Old: file.New, New: file.New}}
	out, err := w.redactBlob(file.New, file.found, func(o occurrence) bool { return w.redactsInCommit(o) && file.wanted(o) })
	if err != nil {
		return ready, err
	}
	defer out.Close()
	if preview {
		diff, err := w.preview(file.New, out.Spool)
		result.Diff += diff
		return ready, err
	}
	ready.before, ready.replacements = w.blobSource(file.New.ID), out.Replacements
	return ready, blobs.Add(out.Reader())
}

// stage keeps the values, and only then puts the redacted blobs in the index.
func (w *worker) stage(commit *pendingCommit, files []preparedFile, result *StagedResult) error {
	var redactions []redaction
	var replacements []git.Change
	var staged []git.Entry
	for _, file := range files {
		redactions = append(redactions, file.redaction)
		replacements = append(replacements, file.change)
		staged = append(staged, file.change.New)
	}
	warnings, err := w.keepAll(w.repo, redactions)
	if err != nil {
		return err
	}
	if err := commit.replace(w.ctx, replacements); err != nil {
		return err
	}
	result.Findings, result.Emptied = append(result.Findings, warnings...), commit.emptiedBy(replacements)
	for _, file := range files {
		result.Findings = append(result.Findings, w.findings(file.path, file.matches, asRedacted)...)
		if !result.Emptied {
			result.Findings = append(result.Findings, w.placeholderWarning(file.path, file.matches)...)
		}
		result.Redacted += file.matches.total()
	}
	if w.config.Redact.WorkingCopy == "redact" {
		applied := w.applyTo(staged)
		result.Failures, result.Applied = applied.Failures, !applied.Incomplete()
	}
	return commit.refresh(w.ctx, replacements)
}

var (
	errLockFile = &rewrite.BreaksError{Reason: "a placeholder would break this lock or checksum file"}
	errInLFS    = &rewrite.BreaksError{Reason: "its content is kept in Git LFS"}
)

// redactBlob replaces the wanted matches that are to be redacted. found is what the blob holds.
func (w *worker) redactBlob(entry git.Entry, found inventory, wanted func(occurrence) bool) (rewrite.Output, error) {
	switch {
	case found.inLFS:
		return rewrite.Output{}, errInLFS
	case filekind.IsLockFile(entry.Path):
		return rewrite.Output{}, errLockFile
	}
	return w.redact(entry.Path, w.blobSource(entry.ID), func(o occurrence) bool { return w.canRedact(o) && wanted(o) })
}
