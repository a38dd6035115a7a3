package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"sync"
)

var (
	// ErrNoObject means that an object is absent, as in a partial or damaged clone.
	ErrNoObject = errors.New("not in this repository")
	// ErrTooLarge means that an object is larger than its reader would take.
	ErrTooLarge = errors.New("too large")

	// errLeftToGit is any trouble in process. Git then reads the object, or says why it cannot.
	errLeftToGit = errors.New("left to git")
)

// maxWholeSize is the largest object that is inflated in one piece. Larger ones
// are streamed, which bounds the memory of a scan.
const maxWholeSize = 4 << 20

// Object is an open object. Its content can be read until the next Open.
type Object struct {
	Type string // "blob", "tree", "commit" or "tag"
	Size int64
	io.Reader
}

// objectSource is one way to read objects by id.
type objectSource interface {
	open(ID) (Object, error)
	close()
}

// Objects reads objects by id: packed ones from their pack, loose ones with
// go-git, and whatever cannot be read in process through one git process.
//
// Read and ReadAtMost are safe for concurrent use. A goroutine that streams
// with Open needs an Objects of its own.
type Objects struct {
	ctx     context.Context
	sources []objectSource
	reading sync.Mutex
}

// Objects returns a reader, which works until ctx ends. It loads no index and
// starts no process until it must, so one read is cheap in a repository of any
// size. Keep it for as long as there is more to read, and close it afterwards.
func (r *Repo) Objects(ctx context.Context) *Objects {
	dir := filepath.Join(r.CommonDir, "objects")
	return &Objects{ctx: ctx, sources: []objectSource{
		&packSource{dir: filepath.Join(dir, "pack")},
		&looseSource{dir: dir},
		&catFileSource{ctx: ctx, repo: r},
	}}
}

// Open streams an object. The error for an absent one matches ErrNoObject.
func (o *Objects) Open(id ID) (object Object, err error) {
	if err := o.ctx.Err(); err != nil {
		return Object{}, err
	}
	for _, source := range o.sources {
		object, err = source.open(id)
		if err == nil {
			return object, nil
		}
	}
	return Object{}, unreadable(id, err)
}

// Read returns an object's whole content.
func (o *Objects) Read(id ID) ([]byte, error) { return o.ReadAtMost(id, math.MaxInt) }

// ReadAtMost is Read, but gives an error that matches ErrTooLarge for an object of over limit bytes.
func (o *Objects) ReadAtMost(id ID, limit int) ([]byte, error) {
	o.reading.Lock()
	defer o.reading.Unlock()
	object, err := o.Open(id)
	if err != nil {
		return nil, err
	}
	if object.Size > int64(limit) {
		return nil, unreadable(id, ErrTooLarge)
	}
	data := make([]byte, object.Size)
	if _, err := io.ReadFull(object, data); err != nil {
		return nil, unreadable(id, err)
	}
	return data, nil
}

// Close releases files and processes.
func (o *Objects) Close() {
	o.reading.Lock()
	defer o.reading.Unlock()
	for _, source := range o.sources {
		source.close()
	}
}

func unreadable(id ID, err error) error {
	return fmt.Errorf("cannot read object %s: %w", id.Short(), err)
}

// exactReader yields a set number of bytes, and fails where its source ends
// sooner: a cut-off blob must not look like a short one.
type exactReader struct {
	source io.Reader
	left   int64
}

func (e *exactReader) Read(p []byte) (int, error) {
	if e.left == 0 {
		return 0, io.EOF
	}
	n, err := e.source.Read(p[:min(int64(len(p)), e.left)])
	e.left -= int64(n)
	if errors.Is(err, io.EOF) && e.left > 0 {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
