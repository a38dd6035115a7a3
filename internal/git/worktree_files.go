package git

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"devtool/internal/run"
)

// indexLockTimeout is how long a git that outlived its parent gets to finish.
const indexLockTimeout = 5 * time.Second

// Populated reports whether a checkout ever finished here.
func (r *Repo) Populated() bool { return exists(filepath.Join(r.GitDir, "index")) }

// Populate writes the files of a worktree from AddWorktree, or finishes one
// that was cut short or deleted. It keeps whatever someone has edited there.
func (r *Repo) Populate(ctx context.Context) error {
	if err := clearLock(ctx, filepath.Join(r.GitDir, "index.lock")); err != nil {
		return err
	}
	entries, err := os.ReadDir(r.Root)
	if err != nil {
		return err
	}
	if !r.Populated() {
		if len(entries) == 1 { // .git alone
			return r.checkOut(ctx)
		}
		if err := r.command("read-tree", "HEAD").Run(ctx); err != nil {
			return err
		}
	}
	if err := r.dropTruncated(ctx); err != nil {
		return err
	}
	return r.restoreMissing(ctx)
}

// checkOut is what `git worktree add` runs, on the idle cores unless the
// configuration chooses a number.
func (r *Repo) checkOut(ctx context.Context) error {
	cmd := r.command("reset", "--quiet", "--hard", "--no-recurse-submodules")
	if cores := idleCores(); cores > 1 {
		chosen, err := r.Config(ctx, "checkout.workers")
		if err != nil {
			return err
		}
		cmd.Args = append([]string{"-c", "checkout.workers=" + cmp.Or(chosen, strconv.Itoa(cores))}, cmd.Args...)
	}
	return cmd.Run(ctx)
}

// idleCores matters because a parallel checkout takes a third more CPU time,
// which makes it the slower one on a busy machine. Only Linux tells.
func idleCores() int {
	var average float64
	running := 1 // we are
	load, _ := os.ReadFile("/proc/loadavg")
	_, _ = fmt.Sscanf(string(load), "%f %f %f %d/", &average, &average, &average, &running)
	return min(runtime.GOMAXPROCS(0), runtime.NumCPU()-running+1)
}

// clearLock removes a lock that a killed git left.
func clearLock(ctx context.Context, path string) error {
	deadline := time.Now().Add(indexLockTimeout)
	for exists(path) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if time.Now().After(deadline) {
			return os.Remove(path)
		}
		time.Sleep(filePoll)
	}
	return nil
}

// dropTruncated deletes each file that is only the start of what it should be.
func (r *Repo) dropTruncated(ctx context.Context) error {
	out, err := r.output(ctx, "ls-files", "-z", "--modified")
	if err != nil {
		return err
	}
	for _, name := range records(out, "\x00") {
		path := filepath.Join(r.Root, name)
		if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		have, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		whole, err := r.output(ctx, "cat-file", "--filters", ":0:"+name)
		if err == nil && bytes.HasPrefix(whole, have) {
			err = os.Remove(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Repo) restoreMissing(ctx context.Context) error {
	missing, err := r.output(ctx, "ls-files", "-z", "--deleted")
	if err != nil {
		return err
	}
	cmd := r.command("checkout-index", "--index", "-z", "--stdin")
	cmd.Stdin = bytes.NewReader(missing)
	if err := cmd.Run(ctx); err != nil {
		return err
	}
	return r.command("update-index", "-q", "--refresh").Run(ctx)
}

// AnnounceCheckout runs the post-checkout hook as `git worktree add` would.
func (r *Repo) AnnounceCheckout(ctx context.Context, head ID) error {
	cmd := r.command("hook", "run", "--ignore-missing", "post-checkout", "--", strings.Repeat("0", len(head)), string(head), "1")
	err := cmd.Run(ctx)
	if run.Exited(err, 1) && strings.Contains(err.Error(), "'hook'") { // a git before 2.36
		return r.command("checkout", "--quiet").Run(ctx)
	}
	return err
}

// TrackedNamed lists the tracked files below the top folder that are called name.
func (r *Repo) TrackedNamed(ctx context.Context, name string) ([]string, error) {
	out, err := r.output(ctx, "--no-literal-pathspecs", "ls-files", "-z", "--", "*/"+name)
	return records(out, "\x00"), err
}

// NotIgnored gives those of paths that no ignore rule covers.
func (r *Repo) NotIgnored(ctx context.Context, paths []string) ([]string, error) {
	cmd := r.command("check-ignore", "-z", "--stdin", "--no-index", "--verbose", "--non-matching")
	cmd.Stdin = strings.NewReader("./" + strings.Join(paths, "\x00./") + "\x00")
	out, err := cmd.Output(ctx)
	if err != nil && !run.Exited(err, 1) {
		return nil, err
	}
	var plain []string
	const width = 4 // the rule's file, its line, its pattern, and the path
	for fields := records(out, "\x00"); len(fields) >= width; fields = fields[width:] {
		if pattern := fields[2]; pattern == "" || pattern[0] == '!' {
			plain = append(plain, strings.TrimPrefix(fields[3], "./"))
		}
	}
	return plain, nil
}
