package redact

import (
	"bytes"
	"context"
	"io"
	"os"
	"strings"
	"time"

	"devtool/internal/store"
	"devtool/redact/internal/match"
	"devtool/redact/internal/rewrite"
)

// Filter copies in to out with placeholders, once in has ended. path, if not
// empty, is the file that the text is to be treated as.
func (r *Redactor) Filter(ctx context.Context, out io.Writer, in io.Reader, path string) error {
	var original rewrite.Spool
	defer original.Close()
	if _, err := io.Copy(&original, in); err != nil {
		return err
	}
	w := r.newWorker(ctx)
	defer w.close()
	redacted, err := w.redact(path, func() (io.Reader, int64, error) { return original.Reader(), original.Size(), nil }, r.isError)
	if err != nil {
		return err
	}
	defer redacted.Close()
	_, err = io.Copy(out, redacted.Reader())
	return err
}

// Mask redacts text that is about to leave the machine, guesses included: there
// a placeholder too many costs little. Any goroutine may call it.
func (r *Redactor) Mask(text string) string {
	w, reused := r.maskWorkers.Get().(*worker)
	if !reused {
		w = &worker{Redactor: r, ctx: context.Background(), scanner: r.set().NewScanner()}
	}
	defer r.maskWorkers.Put(w)
	if found, err := w.readText(text); err == nil && found.empty() { // the usual case, for a fraction of a rewrite's cost
		return text
	}
	redacted, err := w.redactBytes("", []byte(text), func(occurrence) bool { return true })
	if err != nil {
		return match.Placeholder("text that could not be checked")
	}
	return string(redacted)
}

// Message redacts the commit message in a file. After an editor, git drops the
// comments and the diff below the scissors, so what they hold is not reported.
func (r *Redactor) Message(ctx context.Context, file string, edited bool) (result Result, err error) {
	if err := r.requireRepo(); err != nil {
		return result, err
	}
	file = r.absolute(file)
	text, err := os.ReadFile(file)
	if err != nil {
		return result, err
	}
	message, committed := text, text
	if edited {
		message, _, _ = bytes.Cut(text, []byte(scissors))
		committed = withoutComments(message)
	}
	w := r.newWorker(ctx)
	defer w.close()
	found, err := w.readText(string(committed))
	if err != nil || found.empty() && !edited {
		return result, err
	}
	replaced := found.only(r.redactsInCommit)
	result.Findings = w.findings("", found.only(func(o occurrence) bool { return !r.redactsInCommit(o) }), r.asStopped)
	result.Findings = append(result.Findings, w.findings("", replaced, asRedacted)...)
	for i := range result.Findings {
		f := &result.Findings[i]
		f.File = "commit message"
		f.Hint = strings.Replace(f.Hint, allowHint, "add "+match.AllowMarker+" to its line", 1)
		f.Hint = strings.Replace(f.Hint, "`"+stagedCommand+" --likely` redacts it", "take it out of the message", 1)
	}
	// Comments are redacted too, as commit.cleanup may keep them.
	redacted, values, err := w.redactMessage(message, replaced, r.redactsInCommit)
	if err != nil || bytes.Equal(redacted, message) {
		return result, err
	}
	if _, err := w.keep(r.repo, func(k *keeper) error { return k.learn(values) }); err != nil {
		return result, err
	}
	return result, store.WriteFile(file, append(redacted, text[len(message):]...), store.ModeOr(file, 0o644))
}

const scissors = " ------------------------ >8 ------------------------\n"

// withoutComments empties each comment line, so that the others keep their numbers.
func withoutComments(message []byte) (text []byte) {
	for line := range bytes.Lines(message) {
		if line[0] == '#' {
			line = []byte("\n")
		}
		text = append(text, line...)
	}
	return text
}

// redactMessage returns a commit's message with placeholders, and the values to keep.
func (w *worker) redactMessage(message []byte, matches inventory, wanted func(occurrence) bool) ([]byte, redaction, error) {
	out, err := w.redact("", bytesSource(message), wanted)
	if err != nil {
		return nil, redaction{}, err
	}
	defer out.Close()
	redacted, err := out.Bytes()
	return redacted, redaction{path: messagePath, replacements: out.Replacements, matches: matches, when: time.Now()}, err
}
