package redact

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact/internal/match"
	"devtool/redact/internal/rewrite"
	"devtool/redact/internal/rules"
)

// StagedOptions says what to do, and what is known of the commit being made.
type StagedOptions struct {
	Check bool // report only
	Diff  bool // preview only

	Amend   bool
	Merging []git.ID // the commits being merged, where git has not recorded them yet
}

// StagedResult is what Staged found and did. When a finding is an error, the
// index was not changed.
type StagedResult struct {
	Result
	Redacted int    // how many matches were replaced
	Diff     string // the preview, with the values masked
	Emptied  bool   // nothing is left to commit
	Applied  bool   // the working files were redacted too
}

// stagedFile is a staged file that has something to act on.
type stagedFile struct {
	git.Change
	found  inventory
	wanted func(occurrence) bool
}

// Staged redacts the blobs in the index. It reads no working file.
func (r *Redactor) Staged(ctx context.Context, options StagedOptions) (result StagedResult, err error) {
	if err := r.repo.RequireWorktree(); err != nil {
		return result, err
	}
	commit := &pendingCommit{repo: r.repo, options: options}
	if commit.changes, err = r.repo.Staged(ctx, commit.base()); err != nil {
		return result, err
	}
	files, err := r.readStaged(ctx, commit.changes, &result.Result)
	if err != nil || len(files) == 0 {
		return result, err
	}
	w := r.newWorker(ctx, len(files))
	defer w.close()
	var redactable []stagedFile
	for _, file := range files {
		if file.wanted, err = w.wantedIn(commit, file); err != nil {
			return result, err
		}
		file.found = file.found.only(file.wanted)
		if options.Check && !options.Diff {
			result.Findings = append(result.Findings, w.findings(file.New.Path, file.found, asFound("`devtool redact staged` redacts it"))...)
			continue
		}
		others := file.found.only(func(o occurrence) bool { return !canRedact(o) })
		result.Findings = append(result.Findings, w.findings(file.New.Path, others, asFound(""))...)
		if file.found = file.found.only(canRedact); !file.found.empty() {
			redactable = append(redactable, file)
		}
	}
	return result, w.redactStaged(commit, redactable, &result)
}

func canRedact(o occurrence) bool { return o.rule.Action == match.Redact }

// readStaged takes stock of each added or changed file, and returns those with a match.
func (r *Redactor) readStaged(ctx context.Context, changes []git.Change, result *Result) (files []stagedFile, err error) {
	feed := func(send func(git.Change)) error {
		for _, change := range changes {
			if !change.New.ID.Missing() {
				send(change)
			}
		}
		return nil
	}
	var mu sync.Mutex
	err = inParallel(ctx, r, len(changes), feed, func(w *worker, change git.Change) {
		if f, forbidden := r.forbidden(change.New.Path); forbidden {
			mu.Lock()
			defer mu.Unlock()
			result.Findings = append(result.Findings, f)
			return
		}
		found, err := w.readBlob(change.New)
		mu.Lock()
		defer mu.Unlock()
		if result.count(change.New.Path, found, err); !found.empty() {
			files = append(files, stagedFile{Change: change, found: found})
		}
	})
	slices.SortFunc(files, func(a, b stagedFile) int { return byPath(a.New, b.New) })
	return files, err
}

// wantedIn picks what this commit answers for. A person's own patterns cover
// the whole file; built-in rules and warnings only what the commit adds.
func (w *worker) wantedIn(commit *pendingCommit, file stagedFile) (func(occurrence) bool, error) {
	published, err := commit.fromPublished(w.ctx)
	if err != nil {
		return nil, err
	}
	public, err := w.knownFrom(file.New.Path, published)
	if err != nil {
		return nil, err
	}
	earlier := public
	if slices.ContainsFunc(file.found.listed, func(o occurrence) bool { return !o.rule.Own || o.rule.Action == match.Warn }) {
		if earlier, err = w.knownFrom(file.New.Path, append(slices.Clip(published), commit.changes)); err != nil {
			return nil, err
		}
	}
	unpublished, added, accepted := public.isNew(file.found), earlier.isNew(file.found), w.accepted(file.New.Path, file.found)
	return func(o occurrence) bool {
		if o.rule.Own && o.rule.Action != match.Warn {
			return unpublished(o)
		}
		return added(o) && !accepted[o.secret]
	}, nil
}

// redactStaged prepares every new blob first, so that the index changes
// completely or not at all.
func (w *worker) redactStaged(commit *pendingCommit, files []stagedFile, result *StagedResult) error {
	var replacements []git.Change
	var done []report.Finding
	count := 0
	for _, file := range files {
		replacement, err := w.prepare(file, commit.options.Diff, result)
		if broken, ok := errors.AsType[*rewrite.BreaksError](err); ok {
			result.Findings = append(result.Findings, w.findings(file.New.Path, file.found, asUnfixable(broken.Reason))...)
			continue
		}
		if err != nil {
			return fmt.Errorf("cannot redact %s: %w", file.New.Path, err)
		}
		word := asRedacted
		if commit.options.Diff {
			word = asFound("")
		}
		replacements = append(replacements, git.Change{Old: file.New, New: replacement})
		done, count = append(done, w.findings(file.New.Path, file.found, word)...), count+file.found.total()
	}
	if commit.options.Diff {
		result.Findings = append(result.Findings, done...)
		return nil
	}
	if len(replacements) == 0 || result.Incomplete() || report.FailOnError.Fails(result.Findings) {
		return nil
	}
	if err := commit.replace(w.ctx, replacements); err != nil {
		return err
	}
	result.Findings, result.Redacted, result.Emptied = append(result.Findings, done...), count, commit.emptiedBy(replacements)
	if w.config.Redact.WorkingCopy != "redact" {
		return nil
	}
	var bases []git.Entry
	for _, replacement := range replacements {
		bases = append(bases, replacement.New)
	}
	applied := w.applyTo(bases)
	result.Failures, result.Applied = applied.Failures, !applied.Incomplete()
	return nil
}

// prepare stores the file's redacted blob, or adds its preview to the result.
func (w *worker) prepare(file stagedFile, preview bool, result *StagedResult) (git.Entry, error) {
	entry := file.New
	out, err := w.redactBlob(entry, file.wanted)
	if err != nil {
		return entry, err
	}
	defer out.Close()
	if preview {
		diff, err := w.preview(entry, out.Spool)
		result.Diff += diff
		return entry, err
	}
	entry.ID, err = w.repo.WriteBlob(w.ctx, out.Reader())
	return entry, err
}

var errLockFile = &rewrite.BreaksError{Reason: "a placeholder would break this lock or checksum file"}

// redactBlob replaces the wanted matches that are to be redacted.
func (w *worker) redactBlob(entry git.Entry, wanted func(occurrence) bool) (rewrite.Output, error) {
	if rules.IsLockFile(entry.Path) {
		return rewrite.Output{}, errLockFile
	}
	return w.redact(entry.Path, w.blobSource(entry.ID), func(o occurrence) bool { return canRedact(o) && wanted(o) })
}
