package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/textfile"
)

// summaryLength is the most bytes of a summary that are kept.
const summaryLength = 200

// ErrNoFiles means that the runtime has nothing on disk for a session.
var ErrNoFiles = errors.New("has no files on disk")

// transcripts names the runtime's sessions. It reads folders, but no file.
func (r Runtime) transcripts() []transcript {
	home := r.Home()
	if home == "" {
		return nil
	}
	// An id becomes an argument, so it must not look like a flag.
	return slices.DeleteFunc(r.layout.files(home), func(t transcript) bool { return !validID(t.id) })
}

func validID(id string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	return id != "" && len(id) <= 128 && id[0] != '-' && id[0] != '.' && strings.Trim(id, allowed) == ""
}

// locate finds a session's transcript, trying first where it was last seen.
func (r Runtime) locate(s Session) (string, bool) {
	if _, err := os.Stat(s.Transcript); err == nil {
		return s.Transcript, true
	}
	for _, t := range r.transcripts() {
		if t.id == s.ID {
			return t.path, true
		}
	}
	return "", false
}

// read describes a session from the two ends of its transcript.
func (r Runtime) read(t transcript) Session {
	s := Session{Record: Record{Key: t.id, ID: t.id, Runtime: r.Name, Transcript: t.path}}
	if r.layout.describe != nil {
		_ = r.layout.describe(t.path, &s) // only a resume needs it whole
	}
	if f, info, err := openTranscript(t.path); err == nil {
		defer f.Close()
		s.UpdatedAt = cmp.Or(s.UpdatedAt, info.ModTime())
		if s.Summary == "" || s.Dir == "" {
			r.readEnds(f, info.Size(), &s)
		}
	}
	s.Summary = shorten(s.Summary)
	return s
}

func (r Runtime) readEnds(f *os.File, size int64, s *Session) {
	var title, prompt string
	eachLine(f, 0, headLimit, func(line []byte) bool {
		e := r.layout.parse(line)
		s.Dir, s.Branch, s.CreatedAt = cmp.Or(s.Dir, e.dir), cmp.Or(s.Branch, e.branch), cmp.Or(s.CreatedAt, e.at)
		title, prompt = cmp.Or(e.title, title), cmp.Or(prompt, e.prompt)
		return prompt == "" || s.Dir == ""
	})
	// The branch and the title change as a session goes on. The folder that
	// counts is the first: claude resumes only from there.
	var last entry
	for _, line := range lastLines(f, size, tailSize) {
		// Parsing every line would triple the time of a listing.
		holds := func(part string) bool { return bytes.Contains(line, []byte(part)) }
		if s.Dir == "" || last.branch == "" && holds(`ranch"`) || last.title == "" && (holds(`Title"`) || holds(`"summary"`)) {
			e := r.layout.parse(line)
			s.Dir, last.branch, last.title = cmp.Or(s.Dir, e.dir), cmp.Or(last.branch, e.branch), cmp.Or(last.title, e.title)
		}
	}
	// One line only: redaction might not know a pasted key that was joined up and cut.
	opening, _, _ := strings.Cut(strings.TrimSpace(prompt), "\n")
	s.Branch, s.Summary = cmp.Or(last.branch, s.Branch), cmp.Or(s.Summary, last.title, title, opening)
	if prompt != "" {
		s.firstPrompt = digest(prompt)
	}
}

// shorten makes one line of text. It cuts between words, since redaction
// would not recognise half of a secret.
func shorten(text string) string {
	var b strings.Builder
	for word := range strings.FieldsSeq(text) {
		if b.Len() > 0 {
			b.WriteByte(' ')
		}
		if b.Len()+len(word) > summaryLength {
			if word[0] >= 0x80 { // a script that is written without spaces
				b.WriteString(strings.ToValidUTF8(word[:max(0, summaryLength-b.Len())], ""))
			}
			return b.String() + "…"
		}
		b.WriteString(word)
	}
	return b.String()
}

// checkWhole makes sure that a resume would continue this session. Given an id
// that it cannot load, copilot quietly starts a new one.
func (r Runtime) checkWhole(s Session) error {
	if s.ID == "" {
		return errs.Refusef("%s session %s %w that are known to be its own", r.Name, s.Ref, ErrNoFiles).
			WithHint("look for it in `devtool agent list`; after `devtool agent setup %s`, sessions report their ids", r.Name)
	}
	path, found := r.locate(s)
	if !found {
		return errs.Refusef("%s session %s %w", r.Name, s.Ref, ErrNoFiles).
			WithHint("nothing was found for it under %s; start another with `devtool agent new`", r.Home())
	}
	err := wholeLines(path)
	if err == nil && r.layout.describe != nil {
		err = r.layout.describe(path, &Session{})
	}
	if missing, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, fs.ErrNotExist) {
		err = errors.New(missing.Path + " is missing")
	}
	if err != nil {
		return errs.Refusef("%s session %s is not whole: %w", r.Name, s.Ref, err).
			WithHint("its files were left as they are; repair them, or start another with `devtool agent new`")
	}
	return nil
}

// wholeLines checks the first record and the last, which a crash cuts short.
func wholeLines(path string) error {
	f, info, err := openTranscript(path)
	if err != nil {
		return err
	}
	defer f.Close()
	firstOK := false
	eachLine(f, 0, maxRecord, func(line []byte) bool {
		firstOK = line[0] == '{' && json.Valid(line)
		return false
	})
	if !firstOK {
		return errors.New(path + " does not start with a record")
	}
	for window := int64(tailSize); ; window *= 4 {
		lines := lastLines(f, info.Size(), window)
		if len(lines) < 2 && window < min(info.Size(), maxRecord) {
			continue
		}
		if len(lines) == 0 || !json.Valid(textfile.TrimMark(lines[0])) {
			return errors.New("the last line of " + path + " is half-written")
		}
		return nil
	}
}

// lastAnswer is the agent's answer to the latest prompt, for a hook that does not carry it.
func (r Runtime) lastAnswer(s Session) string {
	path, _ := r.locate(s)
	f, info, err := openTranscript(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	for _, line := range lastLines(f, info.Size(), headLimit) {
		if e := r.layout.parse(line); e.answer.text() != "" || e.prompt != "" {
			return e.answer.text()
		}
	}
	return ""
}
