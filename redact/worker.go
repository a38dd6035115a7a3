package redact

import (
	"bytes"
	"context"
	"io"
	"runtime"
	"sync"

	"devtool/internal/git"
	"devtool/redact/internal/content"
	"devtool/redact/internal/match"
	"devtool/redact/internal/rewrite"
)

// worker is what one goroutine needs to read and redact files.
type worker struct {
	*Redactor
	ctx      context.Context
	scanner  *match.Scanner
	head     [content.HeadSize]byte
	objects  *git.Objects // nil outside a repository
	blobs    map[blobKey]inventory
	profiles map[string]string // by path
	index    map[string]git.ID // nil until stagedID reads it

	changeIndexes map[*git.Change]changeIndex // of the commit in hand
}

// bulkSize is the number of blobs from which more goroutines pay.
const bulkSize = 24

// newWorker makes a worker. Close it afterwards.
func (r *Redactor) newWorker(ctx context.Context) *worker {
	w := &worker{Redactor: r, ctx: ctx, scanner: r.set().NewScanner(), blobs: map[blobKey]inventory{}, profiles: map[string]string{}}
	w.changeIndexes = map[*git.Change]changeIndex{}
	if r.repo != nil {
		w.objects = r.repo.Objects(ctx)
	}
	return w
}

func (w *worker) close() {
	if w.objects != nil {
		w.objects.Close()
	}
}

// inParallel does each job that feed sends, on all cores when there are about
// enough of them, and returns feed's error.
func inParallel[Job any](ctx context.Context, r *Redactor, about int, feed func(send func(Job)) error, do func(*worker, Job)) error {
	if about < bulkSize {
		w := r.newWorker(ctx)
		defer w.close()
		if err := feed(func(job Job) { do(w, job) }); err != nil {
			return err
		}
		return ctx.Err()
	}
	jobs := make(chan Job, 1024)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			w := r.newWorker(ctx)
			defer w.close()
			for job := range jobs {
				if ctx.Err() == nil {
					do(w, job)
				}
			}
		})
	}
	err := feed(func(job Job) { jobs <- job })
	close(jobs)
	workers.Wait()
	if err != nil {
		return err
	}
	return ctx.Err()
}

// source reads a text from its start, and gives its size.
type source func() (io.Reader, int64, error)

func (w *worker) blobSource(id git.ID) source {
	return func() (io.Reader, int64, error) {
		object, err := w.objects.Open(id)
		return object.Reader, object.Size, err
	}
}

// readBlob takes stock of a tree or index entry.
func (w *worker) readBlob(entry git.Entry) (inventory, error) {
	switch {
	case entry.Mode == git.ModeSymlink:
		return inventory{skipped: skippedSymlink}, nil
	case entry.Mode == git.ModeSubmodule:
		return inventory{skipped: skippedSubmodule}, nil
	case w.exempt(entry.Path):
		return inventory{skipped: skippedAllowed}, nil
	}
	blob, size, err := w.blobSource(entry.ID)()
	if err != nil {
		return inventory{}, err
	}
	return w.read(entry.Path, blob, size)
}

// redact replaces the matches that count and that wanted selects.
func (w *worker) redact(path string, open source, wanted func(occurrence) bool) (rewrite.Output, error) {
	counts := w.counts(path)
	return rewrite.Job{Scanner: w.scanner, Path: path, Open: open, Wanted: func(data []byte, m match.Match) bool {
		return counts(data, m) && wanted(occurrenceOf(data, m))
	}}.Run()
}

func bytesSource(data []byte) source {
	return func() (io.Reader, int64, error) { return bytes.NewReader(data), int64(len(data)), nil }
}

func (w *worker) redactBytes(path string, data []byte, wanted func(occurrence) bool) ([]byte, error) {
	out, err := w.redact(path, bytesSource(data), wanted)
	if err != nil {
		return nil, err
	}
	defer out.Close()
	return out.Bytes()
}
