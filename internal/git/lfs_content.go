package git

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// MaxPointerSize is the size that every Git LFS pointer is below.
const MaxPointerSize = 1024

// LFSObject reads a blob as a Git LFS pointer, and gives the id of the content.
func LFSObject(blob []byte) (oid string, isPointer bool) {
	if !bytes.HasPrefix(blob, []byte("version https://git-lfs.github.com/spec/v1")) {
		return "", false
	}
	for line := range strings.Lines(string(blob)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch {
		case key == "oid":
			oid = strings.TrimPrefix(value, "sha256:")
		case key != "version" && key != "size" && !strings.HasPrefix(key, "ext-"):
			return "", false // more than a pointer
		}
	}
	return oid, ID(oid).wellFormed()
}

// OpenLFSObject opens a pointer's content. The error for one that was never
// fetched matches fs.ErrNotExist.
func (r *Repo) OpenLFSObject(ctx context.Context, oid string) (*os.File, error) {
	open := func(storage string) (*os.File, error) {
		if !filepath.IsAbs(storage) {
			storage = filepath.Join(r.CommonDir, storage)
		}
		return os.Open(filepath.Join(storage, "objects", oid[:2], oid[2:4], oid))
	}
	file, err := open("lfs")
	if !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	storage, err := r.Config(ctx, "lfs.storage")
	if err != nil {
		return nil, err
	}
	if storage == "" {
		return nil, fs.ErrNotExist
	}
	return open(storage)
}
