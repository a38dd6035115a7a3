package redact

import (
	"context"
	"slices"
	"sync"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact/internal/match"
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

// Staged redacts the blobs in the index, once it has kept their values.
func (r *Redactor) Staged(ctx context.Context, options StagedOptions) (result StagedResult, err error) {
	if err := r.requireWorktree(); err != nil {
		return result, err
	}
	go r.set() // built while git reads the index
	commit := &pendingCommit{repo: r.repo, options: options}
	if commit.changes, err = r.repo.Staged(ctx, commit.base()); err != nil {
		return result, err
	}
	result.Findings = slices.Clone(r.warnings)
	files, err := r.readStaged(ctx, commit.changes, &result.Result)
	if err != nil {
		return result, err
	}
	w := r.newWorker(ctx)
	defer w.close()
	if !options.Check && !options.Diff {
		warnings, err := w.followCommit(commit.changes)
		if err != nil {
			return result, err
		}
		result.Findings = append(result.Findings, warnings...)
	}
	var redactable []stagedFile
	for _, file := range files {
		if file.wanted, err = w.wantedIn(commit, file); err != nil {
			return result, err
		}
		file.found = file.found.only(file.wanted)
		if options.Check && !options.Diff {
			result.Findings = append(result.Findings, w.findings(file.New.Path, file.found, r.asStopped)...)
			continue
		}
		others := file.found.only(func(o occurrence) bool { return !r.redactsInCommit(o) })
		result.Findings = append(result.Findings, w.findings(file.New.Path, others, r.asStopped)...)
		file.found = file.found.only(r.redactsInCommit)
		if !file.found.empty() {
			redactable = append(redactable, file)
		}
	}
	return result, w.redactStaged(commit, redactable, &result)
}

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
		result.count(change.New.Path, found, err)
		if found.skipped == skippedLFS {
			result.Findings = append(result.Findings, report.Finding{
				Rule: "lfs", Severity: report.Notice, File: change.New.Path, Message: "not checked: its content is " + skippedLFS,
			})
		}
		if !found.empty() {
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
	public, err := w.earlierMatchesOf(file.New.Path, published)
	if err != nil {
		return nil, err
	}
	earlier := public
	if slices.ContainsFunc(file.found.listed, func(o occurrence) bool { return !o.rule.Own || o.rule.Action == match.Warn }) {
		if earlier, err = w.earlierMatchesOf(file.New.Path, append(slices.Clip(published), commit.changes)); err != nil {
			return nil, err
		}
	}
	unpublished := public.isNew(file.found)
	added := earlier.isNew(file.found)
	accepted := w.accepted(file.New.Path, file.found)
	return func(o occurrence) bool {
		if o.rule.Own && o.rule.Action != match.Warn {
			return unpublished(o)
		}
		return added(o) && !accepted[o.secret]
	}, nil
}
