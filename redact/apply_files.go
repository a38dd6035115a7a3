package redact

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"devtool/internal/git"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/originals"
	"devtool/redact/internal/rewrite"
)

// applyBatchSize is how much text is held before it is written. The store of
// values and the index are each rewritten once for a batch.
const applyBatchSize = 64 << 20

// workingEdit is a working file with placeholders that is not written yet.
type workingEdit struct {
	redaction
	original, redacted []byte
}

// applyTo redacts the working file of each entry. What built-in rules find in
// the entry's blob is old, and stays.
func (w *worker) applyTo(bases []git.Entry) Result {
	job := &application{worker: w}
	for _, base := range bases {
		if w.ctx.Err() != nil {
			break
		}
		if err := job.plan(base); err != nil {
			job.fail(base.Path, err)
		}
		if job.batchSize >= applyBatchSize {
			job.writeBatch()
		}
	}
	job.writeBatch()
	if w.ctx.Err() != nil {
		job.Failures = append(job.Failures, errors.New("interrupted; each file that is not listed is as it was"))
	}
	return job.Result
}

// application is one run of applyTo.
type application struct {
	*worker
	Result
	batch     []workingEdit
	batchSize int
}

// fail leaves out an interruption, which is told of once, at the end.
func (job *application) fail(path string, err error) {
	if job.ctx.Err() == nil {
		job.Failures = append(job.Failures, fmt.Errorf("cannot redact the working file %s: %w", path, err))
	}
}

// plan adds a file to the batch, if it has something to redact.
func (job *application) plan(base git.Entry) error {
	found, err := job.readFile(diskFile{path: base.Path, listed: true})
	if err != nil || found.empty() {
		return err
	}
	var earlier earlierMatches
	if !base.ID.Missing() {
		blob, err := job.readBlob(base)
		if err != nil {
			return err
		}
		earlier.add(blob)
	}
	added, accepted := earlier.isNew(found), job.accepted(base.Path, found)
	wanted := func(o occurrence) bool { return job.canRedact(o) && (o.rule.Own || added(o) && !accepted[o.secret]) }
	found = found.only(wanted)
	if found.empty() {
		return nil
	}
	edit, err := job.redactWorkingFile(base.Path, found, wanted)
	if broken, ok := errors.AsType[*rewrite.BreaksError](err); ok {
		job.Findings = append(job.Findings, job.findings(base.Path, found, asUnfixable(broken.Reason))...)
		return nil
	}
	if err != nil {
		return err
	}
	job.batch = append(job.batch, edit)
	job.batchSize += len(edit.original)
	return nil
}

func (w *worker) redactWorkingFile(path string, found inventory, wanted func(occurrence) bool) (edit workingEdit, err error) {
	switch {
	case found.inLFS:
		return edit, errInLFS
	case filekind.IsLockFile(path):
		return edit, errLockFile
	case found.size > maxKeptText:
		return edit, fmt.Errorf("it is over %d MiB, too large to keep its original", maxKeptText>>20)
	}
	if edit.original, err = os.ReadFile(filepath.Join(w.root, path)); err != nil {
		return edit, err
	}
	out, err := w.redact(path, bytesSource(edit.original), wanted)
	if err != nil {
		return edit, err
	}
	defer out.Close()
	edit.redacted, err = out.Bytes()
	edit.redaction = redaction{
		path: path, before: bytesSource(edit.original), after: bytesSource(edit.redacted),
		replacements: out.Replacements, matches: found, when: time.Now(),
	}
	return edit, err
}

// writeBatch keeps the values of every file before it writes any.
func (job *application) writeBatch() {
	batch := job.batch
	job.batch, job.batchSize = nil, 0
	if len(batch) == 0 {
		return
	}
	var paths []string
	for _, edit := range batch {
		paths = append(paths, edit.path)
	}
	_, keepErr := job.keep(job.repo, func(k *keeper) error { return k.learnEdits(batch) })
	files := newFileWriter(job.ctx, job.repo, paths)
	var written []string
	for _, edit := range batch {
		err := cmp.Or(keepErr, job.ctx.Err())
		if err == nil {
			err = job.writeEdit(files, edit)
		}
		if err != nil {
			job.fail(edit.path, err)
			continue
		}
		written = append(written, edit.path)
		job.Findings = append(job.Findings, job.findings(edit.path, edit.matches, asRedacted)...)
	}
	// An editor's `git status` may have noted the old sizes again meanwhile.
	if err := job.repo.ForgetSizes(job.ctx, written); err != nil {
		job.fail(written[0], err)
	}
}

func (k *keeper) learnEdits(edits []workingEdit) error {
	for _, edit := range edits {
		if err := k.learn(edit.redaction); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) writeEdit(files fileWriter, edit workingEdit) error {
	vault, worktree := w.vault()
	saved := originals.Saved{Worktree: worktree, Path: edit.path, Original: edit.original, Redacted: edit.redacted, InStore: true}
	if err := vault.Save(w.ctx, saved); err != nil {
		return err
	}
	return files.replace(edit.path, edit.original, edit.redacted)
}
