package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// BlobBatch is WriteBlob for many blobs, with one git process. Close it afterwards.
type BlobBatch struct {
	repo  *Repo
	dir   string // "" until the first blob
	files []string
}

// NewBlobBatch touches nothing yet.
func (r *Repo) NewBlobBatch() *BlobBatch { return &BlobBatch{repo: r} }

// Add keeps a copy of content until Write.
func (b *BlobBatch) Add(content io.Reader) (err error) {
	if b.dir == "" {
		if b.dir, err = os.MkdirTemp(b.repo.GitDir, "devtool-blobs-"); err != nil { // a kill leaves them where their originals are
			return err
		}
	}
	file, err := os.Create(filepath.Join(b.dir, strconv.Itoa(len(b.files))))
	if err != nil {
		return err
	}
	b.files = append(b.files, file.Name())
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// Write stores what was added, and gives the ids in that order.
func (b *BlobBatch) Write(ctx context.Context) (ids []ID, err error) {
	cmd := b.repo.command("hash-object", "-w", "--no-filters", "--stdin-paths")
	cmd.Stdin = strings.NewReader(strings.Join(b.files, "\n"))
	out, err := cmd.Output(ctx)
	for id := range strings.FieldsSeq(string(out)) {
		ids = append(ids, ID(id))
	}
	if err == nil && len(ids) != len(b.files) {
		err = fmt.Errorf("git stored %d of %d files", len(ids), len(b.files))
	}
	return ids, err
}

// Close removes the copies.
func (b *BlobBatch) Close() {
	if b.dir != "" {
		_ = os.RemoveAll(b.dir) // the commit does not depend on it
	}
}
