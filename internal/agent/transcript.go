package agent

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"devtool/internal/textfile"
)

// A listing reads only this much of a transcript, however long it is.
const (
	headLimit = 512 << 10 // it stops sooner, at the first prompt
	tailSize  = 16 << 10
)

// maxRecord is the longest line that is parsed where one line matters.
const maxRecord = 64 << 20

// entry is what one line of a transcript says, in any runtime's format.
type entry struct {
	dir, branch string
	title       string
	prompt      string
	answer      content
	at          time.Time
	subagent    bool // the transcript is not a session of its own
	endsTurn    bool
	failure     string // of the turn that it ends
}

// layout is where a runtime keeps its sessions, and how to read them.
type layout struct {
	// files names each session below the runtime's home, reading none.
	files func(home string) []transcript
	// parse reads one line. An unknown or half-written one says nothing.
	parse func(line []byte) entry
	// describe, if set, reads a session's details from a file of their own.
	describe func(path string, s *Session) error
	// recordsEnds says that parse finds the end of each turn.
	recordsEnds bool
}

// transcript is a session's file of JSON lines.
type transcript struct{ id, path string }

var readers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, tailSize) }}

// eachLine visits the lines in length bytes from offset, until visit says stop.
func eachLine(f *os.File, offset, length int64, visit func(line []byte) (more bool)) {
	r := readers.Get().(*bufio.Reader)
	defer readers.Put(r)
	r.Reset(io.NewSectionReader(f, offset, length))
	var long []byte
	for {
		line, err := r.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			long = append(long, line...)
			continue
		}
		if long != nil {
			line = append(long, line...)
			long = nil
		}
		line = bytes.TrimSpace(textfile.TrimMark(line))
		if len(line) > 0 && !visit(line) {
			return
		}
		if err != nil {
			return
		}
	}
}

// lastLines gives the lines in a file's last window bytes, newest first. The
// oldest may be cut, and then does not parse.
func lastLines(f *os.File, size, window int64) [][]byte {
	data := make([]byte, min(size, window))
	n, _ := f.ReadAt(data, size-int64(len(data)))
	var lines [][]byte
	for line := range bytes.Lines(data[:n]) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			lines = append(lines, line)
		}
	}
	slices.Reverse(lines)
	return lines
}

func openTranscript(path string) (*os.File, os.FileInfo, error) {
	// Opening a pipe would wait for ever.
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New(path + " is not a file")
	}
	if err != nil {
		return nil, nil, err
	}
	f, err := os.Open(path)
	return f, info, err
}

// decode reads what it can of a record: a field of another type spoils only itself.
func decode[T any](data []byte) T {
	var record T
	_ = json.Unmarshal(data, &record)
	return record
}

// content is a message's text, written as a string or as a list of parts. It is
// decoded only on demand, since a listing needs no answers.
type content struct{ json.RawMessage }

func (c content) text() string {
	if bytes.HasPrefix(c.RawMessage, []byte(`"`)) {
		return decode[string](c.RawMessage)
	}
	var texts []string
	for _, part := range decode[[]struct{ Text string }](c.RawMessage) {
		if part.Text != "" {
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// userText is the text, unless the runtime put it in the user's mouth.
func (c content) userText() string {
	text := c.text()
	for _, injected := range []string{
		"<command-", "<local-command-", "<system-reminder>", "<environment_context>", "<user_instructions>", "# AGENTS.md",
	} {
		if strings.HasPrefix(text, injected) {
			return ""
		}
	}
	return text
}

func parseTime(text string) time.Time {
	at, _ := time.Parse(time.RFC3339, text)
	return at
}
