//go:build !unix

package worktree

// changeTime is not known here, which leaves a file's modification time.
func changeTime(string) int64 { return 0 }
