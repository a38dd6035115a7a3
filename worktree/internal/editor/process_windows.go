package editor

import "context"

// isPrivate holds on Windows, where each user has a temporary folder.
func isPrivate(string) bool { return true }

// closeEditor does nothing: Windows has no polite signal, and it refuses to
// delete the files of an editor that is running.
func (Data) closeEditor(context.Context) error { return nil }
