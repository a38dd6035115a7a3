package redact

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact/internal/gitleaks"
)

// HistoryResult is what a scan of commits found.
type HistoryResult struct {
	Result
	Commits int
	Shallow bool // older commits exist, but not in this clone
}

// History reports each match with the selected commit that brought it in, in a
// file or in its message.
func (r *Redactor) History(ctx context.Context, commits git.Selection) (HistoryResult, error) {
	if err := r.requireRepo(); err != nil {
		return HistoryResult{}, err
	}
	h, err := r.readHistory(ctx, commits)
	if err != nil {
		return HistoryResult{}, err
	}
	defer h.close()
	if h.result.Shallow, err = r.repo.IsShallow(ctx); err != nil {
		return HistoryResult{}, err
	}
	result, err := h.report(false)
	r.addRevokeHints(result.Findings)
	return result, err
}

// history is a set of commits whose blobs have all been read.
type history struct {
	*worker
	commits    []git.Snapshot
	result     HistoryResult
	identities map[string]inventory
	authors    map[string]string // each as it may be shown
	headers    map[git.ID]git.CommitHeader
}

func (r *Redactor) readHistory(ctx context.Context, selection git.Selection) (*history, error) {
	commits, err := r.repo.Snapshots(ctx, selection)
	if err != nil {
		return nil, err
	}
	h := &history{
		worker: r.newWorker(ctx), commits: commits,
		result: HistoryResult{Commits: len(commits)}, identities: map[string]inventory{},
		authors: map[string]string{}, headers: map[git.ID]git.CommitHeader{},
	}
	headersRead := make(chan error, 1)
	go func() { headersRead <- h.readHeaders() }()
	var mu sync.Mutex
	err = inParallel(ctx, r, max(len(commits), bulkSize), h.sendVersions, func(w *worker, versions []git.Entry) {
		for _, entry := range versions {
			found, err := w.readBlob(entry)
			key := w.keyOf(entry)
			mu.Lock()
			h.result.count(entry.Path, found, err)
			h.blobs[key] = found
			mu.Unlock()
		}
	})
	if err := cmp.Or(err, <-headersRead); err != nil {
		h.close()
		return nil, err
	}
	return h, nil
}

// sendVersions fills in the commits' changes and sends each distinct blob once.
// Versions of one file go together, newest first, as packs chain their deltas;
// they go in batches, so that reading starts while git is still comparing trees.
func (h *history) sendVersions(send func([]git.Entry)) error {
	const batchSize = 1500
	var batch []git.Entry
	flush := func() {
		slices.SortStableFunc(batch, byPath)
		for len(batch) > 0 {
			n := 1
			for n < len(batch) && batch[n].Path == batch[0].Path {
				n++
			}
			send(batch[:n])
			batch = batch[n:]
		}
	}
	defer flush()
	seen := map[blobKey]bool{}
	return h.repo.FillChanges(h.ctx, h.commits, func(commit *git.Snapshot) {
		for _, change := range commit.Changes() {
			if key := h.keyOf(change.New); !change.New.ID.Missing() && !seen[key] {
				seen[key] = true
				batch = append(batch, change.New)
			}
		}
		if len(batch) >= batchSize {
			flush()
		}
	})
}

// addition is what one commit brought into one file, or has in a part of its own.
type addition struct {
	commit *git.Snapshot
	path   string
	part   string // such as inMessage, when path is ""
	found  inventory
}

// additions lists what each commit added to what its parents had.
func (h *history) additions(guarding bool) (all []addition, err error) {
	for i := range h.commits {
		commit := &h.commits[i]
		candidates, err := h.messageAndHeaders(commit)
		if err != nil {
			return nil, err
		}
		wholeDiffs := sync.OnceValues(func() ([][]git.Change, error) { return h.wholeDiffs(commit) })
		for _, change := range commit.Changes() {
			found := h.blobs[h.keyOf(change.New)]
			if change.New.ID.Missing() || found.empty() {
				continue
			}
			if found, err = h.added(commit, change.New.Path, found, wholeDiffs); err != nil {
				h.result.count(change.New.Path, found, err)
				continue
			}
			candidates = append(candidates, addition{commit: commit, path: change.New.Path, found: found})
		}
		clear(h.changeIndexes)
		for _, a := range candidates {
			unaccepted := h.unacceptedIn(commit.ID, a.path, a.found.listed, guarding)
			h.result.Accepted += len(a.found.listed) - len(unaccepted)
			a.found.listed = unaccepted
			a.found = a.found.only(h.countsIn(commit.ID, a.path))
			if !a.found.empty() {
				all = append(all, a)
			}
		}
	}
	return all, nil
}

// added keeps what a commit's parents did not have. A merge's own changes leave
// out files that the path may be renamed from, so whole diffs have the last word.
func (h *history) added(commit *git.Snapshot, path string, found inventory, wholeDiffs func() ([][]git.Change, error)) (inventory, error) {
	earlier, err := h.earlierMatchesOf(path, commit.ByParent)
	if added := found.only(earlier.isNew(found)); err != nil || added.empty() || len(commit.Parents) < 2 {
		return added, err
	}
	bases, err := wholeDiffs()
	if err != nil {
		return found, err
	}
	earlier, err = h.earlierMatchesOf(path, bases)
	return found.only(earlier.isNew(found)), err
}

// wholeDiffs gives a commit's changes from each of its parents.
func (h *history) wholeDiffs(commit *git.Snapshot) (bases [][]git.Change, err error) {
	for _, parent := range commit.Parents {
		changes, err := h.repo.Diff(h.ctx, parent, commit.ID)
		if err != nil {
			return nil, err
		}
		bases = append(bases, changes)
	}
	return bases, nil
}

// countsIn applies the exemptions that name a commit.
func (r *Redactor) countsIn(commit git.ID, path string) func(occurrence) bool {
	return func(o occurrence) bool {
		return o.rule.Own || !r.gitleaks.Allows(gitleaks.Finding{Rule: o.rule.ID, Path: path, Commit: string(commit), Line: o.line})
	}
}

const fixHint = "`devtool redact history --fix` rewrites unpublished commits; a published secret must be revoked"

// asCommitted words a match that a commit holds.
func (r *Redactor) asCommitted() findingText {
	return r.offerChoice(asFound(fixHint), "devtool redact history --fix", "`devtool redact allow FILE:LINE` accepts it")
}

func (h *history) report(guarding bool) (HistoryResult, error) {
	additions, err := h.additions(guarding)
	var head *headValues
	if err == nil && !guarding { // a push need not be of HEAD
		head, err = h.readHead(additions)
	}
	h.result.Findings = append(h.result.Findings, h.warnings...)
	for _, a := range additions {
		h.result.Findings = append(h.result.Findings, h.findingsAgainst(head, a)...)
	}
	for _, commit := range h.commits {
		for _, change := range commit.Changes() {
			if f, forbidden := h.forbidden(change.New.Path); forbidden && !change.New.ID.Missing() {
				h.attribute(&f, commit.ID)
				if isPatternsFile(f.File) {
					f.Hint = fixHint
				}
				h.result.Findings = append(h.result.Findings, f)
			}
		}
	}
	return h.result, err
}

func (h *history) findingsOf(a addition, describe findingText) []report.Finding {
	findings := h.findings(a.path, a.found, describe)
	for i := range findings {
		f := &findings[i]
		h.attribute(f, a.commit.ID)
		if a.part != "" {
			f.Message += ", in " + a.part
			f.Fingerprint = fingerprint(f.Rule, f.Commit+" "+a.part, f.Fingerprint)
		}
	}
	return findings
}
