//go:build unix

package editor

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"devtool/internal/errs"
	"devtool/internal/run"
)

const closePatience = 10 * time.Second

// isPrivate matters in /tmp, where anyone could have made the folder first.
func isPrivate(dir string) bool {
	info, err := os.Lstat(dir)
	if err != nil {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && info.IsDir() && int(stat.Uid) == os.Getuid() && info.Mode().Perm()&0o022 == 0
}

// closeEditor asks the instance that uses the folder to quit, and waits for it.
func (d Data) closeEditor(ctx context.Context) error {
	lock, _ := os.ReadFile(filepath.Join(d.Path, "code.lock")) // absent when none runs
	pid, _ := strconv.Atoi(strings.TrimSpace(string(lock)))
	if pid <= 1 || !d.usedBy(ctx, pid) {
		return nil
	}
	if err := syscall.Kill(pid, syscall.SIGTERM); err != nil {
		return err
	}
	for deadline := time.Now().Add(closePatience); d.usedBy(ctx, pid); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) || ctx.Err() != nil {
			return errs.Errorf("the editor (process %d) has not closed", pid).WithHint("close its window, then try again")
		}
	}
	return ctx.Err()
}

// usedBy checks the process's arguments, as a stale lock may name a stranger.
func (d Data) usedBy(ctx context.Context, pid int) bool {
	args, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cmdline")
	if err != nil {
		args, _ = run.Cmd{Name: "ps", Args: []string{"-ww", "-o", "args=", "-p", strconv.Itoa(pid)}}.Output(ctx)
	}
	return strings.Contains(string(args), "--user-data-dir") && strings.Contains(string(args), d.Path)
}
