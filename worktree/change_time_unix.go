//go:build unix

package worktree

import "golang.org/x/sys/unix"

// changeTime is no earlier than when a file was put at path, in nanoseconds.
// Its modification time will not do: mv and cp -p keep that.
func changeTime(path string) int64 {
	var stat unix.Stat_t
	if unix.Lstat(path, &stat) != nil {
		return 0
	}
	return stat.Ctim.Nano()
}
