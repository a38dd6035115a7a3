//go:build !windows

package ui

// acceptEscapes has nothing to ask for: only a Windows console starts without them.
func acceptEscapes(int) bool { return true }
