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
	"devtool/redact/internal/match"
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
		writePreviewLines(&diff, "-", maskedBefore[h.OldStart:h.OldEnd])
		writePreviewLines(&diff, "+", maskedAfter[h.NewStart:h.NewEnd])
	}
	return diff.String(), err
}

func writePreviewLines(diff *strings.Builder, sign string, lines []string) {
	for _, line := range lines {
		shown := words.Safe(strings.TrimRight(line, "\r\n"))
		diff.WriteString(sign + words.Truncate(shown, previewWidth) + "\n")
	}
}

// previewLines returns a text's lines, and the same with every match masked:
// also the old, the guessed and the exempt, which may share a line with ours.
func (w *worker) previewLines(path string, source io.Reader) (lines, maskedLines []string, err error) {
	text, err := content.Open(source, &w.head)
	if err != nil {
		return nil, nil, err
	}
	data, err := io.ReadAll(text)
	lines = linediff.Lines(data)
	// Masking one match can lay bare another, as redacting it does.
	const rounds = 3
	for range rounds {
		data = masked(data, w.scanner.Find(path, data))
	}
	return lines, linediff.Lines(data), err
}

// masked puts stars in place of each match, on each of its lines.
func masked(data []byte, matches []match.Match) (out []byte) {
	const stars = "********"
	at := 0
	for _, m := range matches {
		if m.Start >= at {
			out = append(out, data[at:m.Start]...)
			out = append(out, stars...)
			at = m.Start
		}
		if m.End > at {
			lineEnds := bytes.Count(data[at:m.End], []byte("\n"))
			out = append(out, strings.Repeat("\n"+stars, lineEnds)...)
			at = m.End
		}
	}
	return append(out, data[at:]...)
}
