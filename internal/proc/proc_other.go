//go:build !linux && !darwin

package proc

// Elsewhere no process can be seen, so no pane is ever taken to hold an agent.

func find(int) (Info, bool) { return Info{}, false }

func candidates(int) []int { return nil }
