//go:build !unix

package worktree

// arrival is not known here, which leaves a file's modification time.
func arrival(string) int64 { return 0 }
