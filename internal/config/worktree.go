package config

// Worktree is the [worktree] table.
type Worktree struct{}

func defaultWorktree() Worktree { return Worktree{} }
