package agent

import (
	"bytes"
	"cmp"
	"os"
	"slices"
	"strings"
	"unicode/utf8"
)

// summaryLength is the most bytes of a summary that are kept.
const summaryLength = 200

// transcripts names the runtime's sessions. It reads folders, but no file.
func (r Runtime) transcripts() []transcript {
	home := r.Home()
	if home == "" || r.foreign {
		return nil
	}
	return slices.DeleteFunc(r.layout.files(home), func(t transcript) bool { return !validID(t.id) })
}

// maxID is far above any runtime's ids, and fits a file's name.
const maxID = 128

// validID guards against an id that, as an argument or a file's name, would be a flag or a path.
func validID(id string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	if id == "" || len(id) > maxID {
		return false
	}
	return id[0] != '-' && id[0] != '.' && strings.Trim(id, allowed) == ""
}

// findTranscript finds a session's transcript, trying first where it was last seen.
func (r Runtime) findTranscript(s Session) (string, bool) {
	if _, err := os.Stat(s.Transcript); err == nil && !r.foreign {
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

// readEnds fills in what s lacks. The folder that counts is the first, since
// claude resumes only from there; the branch and the title are the last.
func (r Runtime) readEnds(f *os.File, size int64, s *Session) {
	head := r.readHead(f, s.Dir)
	if head.subagent {
		*s = Session{}
		return
	}
	tail := r.readTail(f, size, head.dir)
	// One line only: redaction might not know a pasted key that was joined up and cut.
	opening, _, _ := strings.Cut(strings.TrimSpace(asTyped(head.prompt)), "\n")
	s.Dir = tail.dir
	s.CreatedAt = cmp.Or(s.CreatedAt, head.at)
	s.Branch = cmp.Or(tail.branch, s.Branch, head.branch)
	s.Summary = cmp.Or(s.Summary, tail.title, head.title, opening)
	if head.prompt != "" {
		s.firstPrompt = digest(head.prompt)
	}
}

// readHead reads until it has a prompt and a folder. knownDir may be "".
func (r Runtime) readHead(f *os.File, knownDir string) entry {
	head := entry{dir: knownDir}
	eachLine(f, 0, headLimit, func(line []byte) bool {
		e := r.layout.parse(line)
		head.dir = cmp.Or(head.dir, e.dir)
		head.branch = cmp.Or(head.branch, e.branch)
		head.at = cmp.Or(head.at, e.at)
		head.prompt = cmp.Or(head.prompt, e.prompt)
		head.title = cmp.Or(e.title, head.title)
		head.subagent = e.subagent
		return !e.subagent && (head.prompt == "" || head.dir == "")
	})
	return head
}

// readTail gives the latest branch and title, and a folder unless knownDir is one.
func (r Runtime) readTail(f *os.File, size int64, knownDir string) entry {
	tail := entry{dir: knownDir}
	for _, line := range lastLines(f, size, tailSize) {
		// Parsing every line would triple the time of a listing.
		holds := func(part string) bool { return bytes.Contains(line, []byte(part)) }
		mayAddBranch := tail.branch == "" && holds(`ranch"`) // "branch" or "gitBranch"
		mayAddTitle := tail.title == "" && (holds(`Title"`) || holds(`"summary"`))
		if tail.dir == "" || mayAddBranch || mayAddTitle {
			e := r.layout.parse(line)
			tail.dir = cmp.Or(tail.dir, e.dir)
			tail.branch = cmp.Or(tail.branch, e.branch)
			tail.title = cmp.Or(tail.title, e.title)
		}
	}
	return tail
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
			if word[0] >= utf8.RuneSelf { // a script that is written without spaces
				b.WriteString(strings.ToValidUTF8(word[:max(0, summaryLength-b.Len())], ""))
			}
			return b.String() + "…"
		}
		b.WriteString(word)
	}
	return b.String()
}

// lastAnswer is the agent's answer to the latest prompt, for a hook that does not carry it.
func (r Runtime) lastAnswer(s Session) string {
	path, _ := r.findTranscript(s)
	f, info, err := openTranscript(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	for _, line := range lastLines(f, info.Size(), headLimit) {
		e := r.layout.parse(line)
		answer := e.answer.text()
		if answer != "" || e.prompt != "" {
			return answer
		}
	}
	return ""
}
