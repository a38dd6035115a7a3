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

const (
	closeTimeout = 10 * time.Second // an editor saves its state as it quits
	closePoll    = 50 * time.Millisecond
)

// isPrivate matters in /tmp, where anyone could have made the folder first.
func isPrivate(dir string) bool {
	info, err := os.Lstat(dir)
	if err != nil {
		return false
	}
	const othersMayWrite = 0o022
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && info.IsDir() && int(stat.Uid) == os.Getuid() && info.Mode().Perm()&othersMayWrite == 0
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
	deadline := time.Now().Add(closeTimeout)
	for d.usedBy(ctx, pid) {
		if time.Now().After(deadline) || ctx.Err() != nil {
			return errs.Errorf("the editor (process %d) has not closed", pid).WithHint("close its window, then try again")
		}
		time.Sleep(closePoll)
	}
	return ctx.Err()
}

// usedBy checks the process's arguments, as a stale lock may name another program.
func (d Data) usedBy(ctx context.Context, pid int) bool {
	args, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cmdline")
	if err != nil {
		args, _ = run.Cmd{Name: "ps", Args: []string{"-ww", "-o", "args=", "-p", strconv.Itoa(pid)}}.Output(ctx)
	}
	return strings.Contains(string(args), "--user-data-dir") && strings.Contains(string(args), d.Path)
}
