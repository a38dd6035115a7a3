package redact

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"devtool/internal/git"
	"devtool/internal/linediff"
	"devtool/internal/words"
	"devtool/redact/internal/content"
	"devtool/redact/internal/rewrite"
)

const (
	maxPreviewed = 32 << 20
	// previewWidth keeps a minified file's one line from filling the screen.
	previewWidth = 400
)

// preview shows the lines that redaction changes, with no context lines.
func (w *worker) preview(entry git.Entry, redacted *rewrite.Spool) (string, error) {
	var diff strings.Builder
	fmt.Fprintf(&diff, "--- a/%[1]s\n+++ b/%[1]s\n", words.Safe(entry.Path))
	blob, size, err := w.blobSource(entry.ID)()
	if err != nil || size > maxPreviewed {
		return diff.String() + "(too large to preview)\n", err
	}
	before, maskedBefore, err := w.previewLines(entry.Path, blob)
	if err != nil {
		return "", err
	}
	after, maskedAfter, err := w.previewLines(entry.Path, redacted.Reader())
	for _, h := range linediff.Diff(before, after) {
		fmt.Fprintf(&diff, "@@ -%d,%d +%d,%d @@\n", h.OldStart+1, h.OldEnd-h.OldStart, h.NewStart+1, h.NewEnd-h.NewStart)
		for i, lines := range [][]string{maskedBefore[h.OldStart:h.OldEnd], maskedAfter[h.NewStart:h.NewEnd]} {
			for _, line := range lines {
				fmt.Fprintf(&diff, "%c%s\n", "-+"[i], words.Truncate(words.Safe(strings.TrimRight(line, "\r\n")), previewWidth))
			}
		}
	}
	return diff.String(), err
}

// previewLines returns a text's lines, and the same with every match masked:
// also the old, the guessed and the exempt, which may share a line with ours.
func (w *worker) previewLines(path string, source io.Reader) (lines, masked []string, err error) {
	text, err := content.Open(source, &w.head)
	if err != nil {
		return nil, nil, err
	}
	data, err := io.ReadAll(text)
	lines = linediff.Lines(data)
	// Masking one match can lay bare another, as redacting it does.
	for range 3 {
		var out []byte
		at := 0
		for _, m := range w.scanner.Find(path, data) {
			if m.Start >= at {
				out, at = append(append(out, data[at:m.Start]...), "********"...), m.Start
			}
			if m.End > at {
				out, at = append(out, bytes.Repeat([]byte("\n********"), bytes.Count(data[at:m.End], []byte("\n")))...), m.End
			}
		}
		data = append(out, data[at:]...)
	}
	return lines, linediff.Lines(data), err
}
