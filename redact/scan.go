package redact

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"devtool/internal/git"
	"devtool/internal/report"
)

// Scan checks files on disk: those at or below paths, or else the whole
// repository or current folder. In a repository it passes over ignored files,
// unless paths names them.
func (r *Redactor) Scan(ctx context.Context, paths []string) (Result, error) {
	var mu sync.Mutex
	findings, accepted := slices.Clone(r.warnings), 0
	result, err := r.scanFiles(ctx, paths, func(w *worker, file diskFile, found inventory) error {
		fileFindings, fileAccepted, err := w.judgeFile(file, found)
		mu.Lock()
		defer mu.Unlock()
		findings = append(findings, fileFindings...)
		accepted += fileAccepted
		return err
	})
	r.addRevokeHints(findings)
	result.Findings, result.Accepted = findings, accepted
	return result, err
}

// judgeFile gives a working file's findings, and how many more the baseline accepts.
func (w *worker) judgeFile(file diskFile, found inventory) (findings []report.Finding, accepted int, err error) {
	exposed, safe, err := w.splitKept(file.path, found)
	if err != nil {
		return nil, 0, err
	}
	reported := slices.Concat(exposed.listed, w.harmfulPlaceholders(file.path, found))
	exposed.listed = w.unaccepted(file.path, reported, false)
	findings = slices.Concat(
		w.findings(file.path, exposed, asFound("take it out; if it is no secret, "+allowHint)),
		w.findings(file.path, safe, asKept),
		w.placeholderWarning(file.path, safe),
	)
	if f, forbidden := w.forbidden(file.path); forbidden && (file.listed || !isPatternsFile(file.path)) {
		findings = append(findings, f)
	}
	return findings, len(reported) - len(exposed.listed), nil
}

// splitKept sets apart a working file's values that no commit would get: the
// store has them, and would put placeholders in their place.
func (w *worker) splitKept(path string, found inventory) (exposed, safe inventory, err error) {
	if found.empty() {
		return found, inventory{}, nil
	}
	values, err := w.keptValues()
	if err != nil || !values.Has(path) {
		return found, inventory{}, err
	}
	file, err := values.File(path)
	if err != nil {
		return found, inventory{}, err
	}
	data, err := readWorkingFile(w.repo, path)
	if err != nil || data == nil {
		return found, inventory{}, err
	}
	id, err := w.stagedID(path)
	if err != nil {
		return found, inventory{}, err
	}
	staged, err := readStagedBlob(w.objects, id)
	if err != nil {
		return found, inventory{}, err
	}
	hidden := hide(file, data, staged)
	left, err := w.read(path, bytes.NewReader(hidden), int64(len(hidden)))
	var inTheOpen earlierMatches
	inTheOpen.add(left)
	safe = inventory{listed: found.listed}.only(func(o occurrence) bool { return inTheOpen.counts[o.value()] == 0 })
	exposed = found.only(func(o occurrence) bool { return inTheOpen.counts[o.value()] > 0 || left.unlisted[o.rule] > 0 })
	return exposed, safe, err
}

// stagedID gives the blob that the index has for a path, or "". It reads the index once.
func (w *worker) stagedID(path string) (id git.ID, err error) {
	if w.index == nil && w.repo != nil {
		w.index, err = stagedBlobs(w.ctx, w.repo)
	}
	return w.index[path], err
}

// stagedBlobs gives the blob of each regular file in the index.
func stagedBlobs(ctx context.Context, repo *git.Repo) (map[string]git.ID, error) {
	entries, err := repo.Index(ctx)
	if err != nil {
		return nil, err
	}
	blobs := map[string]git.ID{}
	for _, entry := range entries {
		if entry.Mode.Regular() {
			blobs[entry.Path] = entry.ID
		}
	}
	return blobs, nil
}
