package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
)

// ErrNoObject means that an object is absent, as in a partial or damaged clone.
var ErrNoObject = errors.New("not in this repository")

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

// Objects reads objects by id: in process where it can, and through one
// long-lived git process otherwise. Each goroutine needs its own.
type Objects struct {
	sources []objectSource
}

// Objects returns a reader that starts no process until it must, which suits
// a few reads. Close it afterwards.
func (r *Repo) Objects(ctx context.Context) *Objects {
	return &Objects{[]objectSource{r.loose(), &goGitSource{dir: r.CommonDir}, r.catFile(ctx)}}
}

// BulkObjects returns a reader for hundreds of reads: it keeps delta bases at hand.
func (r *Repo) BulkObjects(ctx context.Context) *Objects {
	return &Objects{[]objectSource{&packSource{dir: filepath.Join(r.CommonDir, "objects", "pack")}, r.loose(), r.catFile(ctx)}}
}

func (r *Repo) loose() *looseSource { return &looseSource{dir: filepath.Join(r.CommonDir, "objects")} }

// Open streams an object. The error for an absent one matches ErrNoObject.
func (o *Objects) Open(id ID) (object Object, err error) {
	for _, source := range o.sources {
		if object, err = source.open(id); err == nil {
			return object, nil
		}
	}
	return Object{}, fmt.Errorf("cannot read object %s: %w", id.Short(), err)
}

// Read returns an object's whole content.
func (o *Objects) Read(id ID) ([]byte, error) {
	object, err := o.Open(id)
	if err != nil {
		return nil, err
	}
	data := make([]byte, object.Size)
	if _, err := io.ReadFull(object, data); err != nil {
		return nil, fmt.Errorf("cannot read object %s: %w", id.Short(), err)
	}
	return data, nil
}

// Close releases files and processes.
func (o *Objects) Close() {
	for _, source := range o.sources {
		source.close()
	}
}

// exactly yields n bytes of r, and fails where r ends sooner: a cut-off blob
// must not look like a short one.
type exactly struct {
	r io.Reader
	n int64
}

func (e *exactly) Read(p []byte) (int, error) {
	if e.n == 0 {
		return 0, io.EOF
	}
	n, err := e.r.Read(p[:min(int64(len(p)), e.n)])
	if e.n -= int64(n); errors.Is(err, io.EOF) && e.n > 0 {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}
