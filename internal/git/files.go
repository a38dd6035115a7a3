package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"devtool/internal/textfile"
)

// ErrOutside is for a path that is a folder, or that leads out of the repository.
var ErrOutside = errors.New("not a file inside the repository")

// Files reads a few files of one commit by name, and remembers which were asked for.
// It is safe for concurrent use.
type Files struct {
	ctx    context.Context
	repo   *Repo
	commit ID

	mu    sync.Mutex
	asked []string
}

// Files returns a reader, which works until ctx ends.
func (r *Repo) Files(ctx context.Context, commit ID) *Files {
	return &Files{ctx: ctx, repo: r, commit: commit}
}

// Text reads a file as textfile.Read does, following links inside the commit.
// The error for a missing one matches fs.ErrNotExist.
func (f *Files) Text(name string) ([]byte, error) {
	if !filepath.IsLocal(name) || strings.ContainsAny(name, "\r\n") {
		return nil, fmt.Errorf("%s is %w", name, ErrOutside)
	}
	name = filepath.ToSlash(filepath.Clean(name))
	f.mu.Lock()
	f.asked = append(f.asked, name)
	f.mu.Unlock()

	id, err := f.blobAt(name)
	if err != nil {
		return nil, err
	}
	objects := f.repo.Objects(f.ctx)
	defer objects.Close()
	data, err := objects.ReadAtMost(id, textfile.MaxSize)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	text, _ := textfile.Decode(data)
	return text, nil
}

func (f *Files) blobAt(name string) (ID, error) {
	object := string(f.commit) + ":" + name
	cmd := f.repo.command("cat-file", "--batch-check=%(objecttype) %(objectname)", "--follow-symlinks")
	cmd.Stdin = strings.NewReader(object + "\n")
	out, err := cmd.Output(f.ctx)
	if err != nil {
		return "", err
	}
	answer := strings.TrimSpace(string(out))
	if id, isBlob := strings.CutPrefix(answer, "blob "); isBlob {
		return ID(id), nil
	}
	if answer != object+" missing" && !strings.HasPrefix(answer, "notdir ") {
		return "", fmt.Errorf("%s is %w", name, ErrOutside)
	}
	// git says "missing" too of a file whose content this clone lacks.
	id, err := f.repo.Lookup(f.ctx, object)
	if err == nil && id == "" {
		err = fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	return id, err
}

// Asked lists the names that Text was given, whether or not the commit has them.
func (f *Files) Asked() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(f.asked)))
}
