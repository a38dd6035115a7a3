package redact

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/store"
	"devtool/internal/ui"
	"devtool/redact/internal/originals"
	"devtool/redact/internal/rewrite"
	"devtool/redact/internal/rules"
)

// maxApplied is the largest working file whose original is kept.
const maxApplied = 64 << 20

// Apply writes placeholders to the working files that differ from HEAD, or to
// those of them at or below paths. Restore undoes it.
func (r *Redactor) Apply(ctx context.Context, paths []string) (Result, error) {
	within, err := r.within(paths)
	if err != nil {
		return Result{}, err
	}
	changes, err := r.repo.Modified(ctx, "HEAD")
	var bases []git.Entry
	for _, change := range changes {
		if change.New.Mode.Regular() && within(change.New.Path) {
			bases = append(bases, change.Old)
		}
	}
	w := r.newWorker(ctx, len(bases))
	defer w.close()
	return w.applyTo(bases), err
}

// within returns the test of whether a file is at or below paths. With none, all are.
func (r *Redactor) within(paths []string) (func(string) bool, error) {
	if err := r.repo.RequireWorktree(); err != nil {
		return nil, err
	}
	tops := make([]string, len(paths))
	for i, path := range paths {
		var err error
		if tops[i], err = r.relative(path); err != nil {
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
		if result.Findings = append(result.Findings, findings...); err != nil && w.ctx.Err() != nil {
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
	var earlier known
	if !base.ID.Missing() {
		blob, err := w.readBlob(base)
		if err != nil {
			return nil, err
		}
		earlier.add(blob)
	}
	added, accepted := earlier.isNew(found), w.accepted(base.Path, found)
	wanted := func(o occurrence) bool { return canRedact(o) && (o.rule.Own || added(o) && !accepted[o.secret]) }
	if found = found.only(wanted); found.empty() {
		return nil, nil
	}
	err = w.rewriteWorkingFile(base.Path, found.size, wanted)
	if broken, ok := errors.AsType[*rewrite.BreaksError](err); ok {
		return w.findings(base.Path, found, asUnfixable(broken.Reason)), nil
	}
	if err != nil {
		return nil, err
	}
	return w.findings(base.Path, found, asRedacted), nil
}

func (w *worker) rewriteWorkingFile(path string, size int64, wanted func(occurrence) bool) error {
	if rules.IsLockFile(path) {
		return errLockFile
	}
	if size > maxApplied {
		return fmt.Errorf("it is over %d MiB, too large to keep its original", maxApplied>>20)
	}
	original, err := os.ReadFile(filepath.Join(w.root, path))
	if err != nil {
		return err
	}
	redacted, err := w.redactBytes(path, original, wanted)
	if err != nil {
		return err
	}
	vault, worktree := w.vault()
	if err := vault.Save(w.ctx, originals.Saved{Worktree: worktree, Path: path, Original: original, Redacted: redacted}); err != nil {
		return err
	}
	return w.swap(path, original, redacted)
}

// swap replaces a working file, unless an editor has saved it since it was read.
func (r *Redactor) swap(path string, read, replacement []byte) error {
	file := filepath.Join(r.root, path)
	if now, err := os.ReadFile(file); err != nil || !bytes.Equal(now, read) {
		return errors.New("it changed while it was being read; try again")
	}
	return store.WriteFile(file, replacement, store.ModeOr(file, 0o644))
}

// vault names the worktree by its git folder, which survives a move.
func (r *Redactor) vault() (_ originals.Vault, worktree string) {
	return originals.Vault{Dir: filepath.Join(r.repo.StateDir(), "originals")},
		filepath.ToSlash(strings.TrimPrefix(r.repo.GitDir, r.repo.CommonDir))
}

// Restore puts back the values that Apply replaced, at or below paths or in all
// files, and returns the files it wrote. With aside, it writes each original
// next to its file, for when edits have made that impossible.
func (r *Redactor) Restore(ctx context.Context, paths []string, aside bool) (written []string, failures []error, err error) {
	within, err := r.within(paths)
	if err != nil {
		return nil, nil, err
	}
	vault, worktree := r.vault()
	all, err := vault.List(ctx, worktree)
	for _, saved := range all {
		if !within(saved.Path) {
			continue
		}
		name, err := saved.Path, error(nil)
		if aside {
			name, err = r.setAside(saved)
		} else {
			err = r.undo(saved)
		}
		if err == nil {
			written, err = append(written, name), saved.Forget()
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("cannot restore %s: %w", saved.Path, err))
		}
	}
	slices.Sort(written)
	return slices.Compact(written), failures, err
}

func (r *Redactor) undo(saved originals.Saved) error {
	current, err := os.ReadFile(filepath.Join(r.root, saved.Path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	restored, ok := saved.Undo(current)
	if !ok {
		return ui.Errorf("its placeholders have been moved or removed").
			WithHint("the original is kept; `devtool redact restore --aside` writes it next to the file")
	}
	return r.swap(saved.Path, current, restored)
}

func (r *Redactor) setAside(saved originals.Saved) (name string, err error) {
	if err := os.MkdirAll(filepath.Dir(filepath.Join(r.root, saved.Path)), 0o755); err != nil {
		return "", err
	}
	for name = saved.Path + ".original"; ; name += "~" {
		if _, err := os.Lstat(filepath.Join(r.root, name)); err != nil {
			return name, store.WriteFile(filepath.Join(r.root, name), saved.Original, 0o600)
		}
	}
}
