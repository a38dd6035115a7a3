package git

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

	"devtool/internal/errs"
	"devtool/internal/run"
)

// HasLFSObjects reports whether git-lfs keeps the content of any file for this clone.
func (r *Repo) HasLFSObjects(ctx context.Context) (bool, error) {
	storage, err := r.Config(ctx, "lfs.storage")
	if err != nil {
		return false, err
	}
	storage = cmp.Or(storage, "lfs")
	if !filepath.IsAbs(storage) {
		storage = filepath.Join(r.CommonDir, storage)
	}
	entries, _ := os.ReadDir(filepath.Join(storage, "objects")) // no folder, no objects
	return len(entries) > 0, nil
}

// UploadLFS does the work of git-lfs's pre-push hook, given that hook's
// arguments and input. Without git-lfs it fails only if a file is still kept in LFS.
func (r *Repo) UploadLFS(ctx context.Context, args []string, input []byte, output io.Writer) error {
	if _, err := run.LookPath("git-lfs"); err != nil {
		return r.requireNoLFSFiles(ctx)
	}
	cmd := r.command(append([]string{"lfs", "pre-push"}, args...)...)
	cmd.Stdin = bytes.NewReader(input)
	cmd.Stdout, cmd.Stderr = output, output
	if err := cmd.Run(ctx); err != nil {
		return errs.Errorf("the files in LFS were not uploaded, so the push was stopped: %w", err).
			WithHint("mend what git-lfs reports above, and push again")
	}
	return nil
}

func (r *Repo) requireNoLFSFiles(ctx context.Context) error {
	cmd := r.command("ls-files", "--", ":(attr:filter=lfs)")
	cmd.Unset = slices.Concat(cmd.Unset, []string{"GIT_LITERAL_PATHSPECS"})
	files, err := cmd.Output(ctx)
	if err != nil || len(files) == 0 {
		return err
	}
	return errs.Errorf("this repository keeps files in LFS, and git-lfs is not there to upload them").
		WithHint("install git-lfs, or add its folder to PATH")
}
