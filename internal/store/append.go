package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strings"
)

// Append adds lines to a file that a person also edits, such as .gitignore,
// with the line ends it has. It creates the file if need be.
func Append(path, lines string) error {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(data) == 0 {
		lines = strings.TrimLeft(lines, "\n")
	} else if !bytes.HasSuffix(data, []byte("\n")) {
		lines = "\n" + lines
	}
	if bytes.Contains(data, []byte("\r\n")) {
		lines = strings.ReplaceAll(lines, "\n", "\r\n")
	}
	return WriteFile(path, append(data, lines...), ModeOr(path, 0o644))
}
