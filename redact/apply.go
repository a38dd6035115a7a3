package redact

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/originals"
	"devtool/redact/internal/rewrite"
)

// Apply writes placeholders to the working files that differ from HEAD or hold
// kept values, or to those of them at or below paths. Restore undoes it.
func (r *Redactor) Apply(ctx context.Context, paths []string) (Result, error) {
	within, err := r.within(paths, false)
	if err != nil {
		return Result{}, err
	}
	bases, err := r.applicable(ctx)
	if err != nil {
		return Result{}, err
	}
	bases = slices.DeleteFunc(bases, func(base git.Entry) bool { return !within(base.Path) })
	w := r.newWorker(ctx)
	defer w.close()
	result := w.applyTo(bases)
	if ctx.Err() != nil {
		return result, nil
	}
	if err := r.updateFilter(ctx); err != nil {
		return result, err
	}
	return result, r.repo.Refresh(ctx)
}

// applicable gives the committed version of each file that Apply may rewrite.
// A file of LFS or git-crypt is not one: what is committed is not its plain text.
func (r *Redactor) applicable(ctx context.Context) ([]git.Entry, error) {
	values, err := r.keptValues()
	if err != nil {
		return nil, err
	}
	staged, err := r.repo.StagedIDs(ctx, values.Paths())
	if err != nil {
		return nil, err
	}
	bases := map[string]git.Entry{}
	for path, id := range staged {
		bases[path] = git.Entry{Path: path, Mode: git.ModeFile, ID: id}
	}
	changes, err := r.repo.Modified(ctx, "HEAD")
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		if change.New.Mode.Regular() {
			bases[change.New.Path] = change.Old
		}
	}
	others, err := r.repo.OtherFilters(ctx, slices.Collect(maps.Keys(bases)))
	maps.DeleteFunc(bases, func(path string, _ git.Entry) bool { return others[path] != "" && !values.Has(path) })
	return slices.SortedFunc(maps.Values(bases), byPath), err
}

// within returns the test of whether a file is at or below paths. With none, all are.
func (r *Redactor) within(paths []string, mayBeGone bool) (func(string) bool, error) {
	if err := r.requireWorktree(); err != nil {
		return nil, err
	}
	tops := make([]string, len(paths))
	for i, path := range paths {
		var err error
		tops[i], err = r.relative(path)
		if err != nil && mayBeGone {
			tops[i], err = r.relativeByName(path)
		}
		if err != nil {
			return nil, err
		}
	}
	return func(file string) bool {
		return len(tops) == 0 || slices.ContainsFunc(tops, func(top string) bool { return top == "." || strings.HasPrefix(file+"/", top+"/") })
	}, nil
}

// applyTo redacts the working file of each entry. What built-in rules find in
// the entry's blob is old, and stays.
func (w *worker) applyTo(bases []git.Entry) (result Result) {
	for _, base := range bases {
		findings, err := w.applyToFile(base)
		result.Findings = append(result.Findings, findings...)
		if err != nil && w.ctx.Err() != nil {
			result.Failures = append(result.Failures, fmt.Errorf("interrupted at %s; it and the files after it are as they were", base.Path))
			break
		}
		if err != nil {
			result.Failures = append(result.Failures, fmt.Errorf("cannot redact the working file %s: %w", base.Path, err))
		}
	}
	return result
}

func (w *worker) applyToFile(base git.Entry) ([]report.Finding, error) {
	found, err := w.readFile(diskFile{path: base.Path, listed: true})
	if err != nil || found.empty() {
		return nil, err
	}
	var earlier earlierMatches
	if !base.ID.Missing() {
		blob, err := w.readBlob(base)
		if err != nil {
			return nil, err
		}
		earlier.add(blob)
	}
	added, accepted := earlier.isNew(found), w.accepted(base.Path, found)
	wanted := func(o occurrence) bool { return w.canRedact(o) && (o.rule.Own || added(o) && !accepted[o.secret]) }
	found = found.only(wanted)
	if found.empty() {
		return nil, nil
	}
	err = w.rewriteWorkingFile(base.Path, found, wanted)
	if broken, ok := errors.AsType[*rewrite.BreaksError](err); ok {
		return w.findings(base.Path, found, asUnfixable(broken.Reason)), nil
	}
	if err != nil {
		return nil, err
	}
	return w.findings(base.Path, found, asRedacted), nil
}

func (w *worker) rewriteWorkingFile(path string, found inventory, wanted func(occurrence) bool) error {
	switch {
	case found.inLFS:
		return errInLFS
	case filekind.IsLockFile(path):
		return errLockFile
	case found.size > maxKeptText:
		return fmt.Errorf("it is over %d MiB, too large to keep its original", maxKeptText>>20)
	}
	original, err := os.ReadFile(filepath.Join(w.root, path))
	if err != nil {
		return err
	}
	out, err := w.redact(path, bytesSource(original), wanted)
	if err != nil {
		return err
	}
	defer out.Close()
	redacted, err := out.Bytes()
	if err != nil {
		return err
	}
	learned := redaction{
		path: path, before: bytesSource(original), after: bytesSource(redacted),
		replacements: out.Replacements, matches: found, when: time.Now(),
	}
	if _, err := w.keep(w.repo, func(k *keeper) error { return k.learn(learned) }); err != nil {
		return err
	}
	vault, worktree := w.vault()
	saved := originals.Saved{Worktree: worktree, Path: path, Original: original, Redacted: redacted, InStore: true}
	if err := vault.Save(w.ctx, saved); err != nil {
		return err
	}
	return rewriteKeptFile(w.ctx, w.repo, path, original, redacted)
}

// vault names the worktree by its git folder, which survives a move.
func (r *Redactor) vault() (_ originals.Vault, worktree string) {
	return originals.Vault{Dir: filepath.Join(r.repo.StateDir(), "originals")},
		filepath.ToSlash(strings.TrimPrefix(r.repo.GitDir, r.repo.CommonDir))
}
