package ui

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"
)

// Terminal is a command's three standard streams. Results go to Out,
// everything else to Err.
type Terminal struct {
	In       io.Reader
	Out, Err *Stream
}

// NewTerminal wraps the streams, and notes which of them are terminals.
func NewTerminal(in io.Reader, out, err io.Writer) *Terminal {
	return &Terminal{In: in, Out: NewStream(out), Err: NewStream(err)}
}

// Stream is an output that is safe for concurrent use and remembers its first
// failure, so that printing code need not check each write.
type Stream struct {
	mu     sync.Mutex
	w      io.Writer
	fd     int // -1 unless w is a terminal
	colour bool
	err    error
}

// NewStream wraps w.
func NewStream(w io.Writer) *Stream {
	s := &Stream{w: w, fd: -1}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		s.fd = int(f.Fd())
		s.colour = acceptEscapes(s.fd) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return s
}

func (s *Stream) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	n, err := s.w.Write(p)
	if err != nil {
		if system, ok := errors.AsType[*os.PathError](err); ok {
			err = system.Err // its path is /dev/stdout, wherever that leads
		}
		err = fmt.Errorf("cannot write the output: %w", err)
		s.err = cmp.Or(s.err, err)
	}
	return n, err
}

// Printf writes formatted text. Pass text from elsewhere through Safe first.
func (s *Stream) Printf(format string, args ...any) { _, _ = fmt.Fprintf(s, format, args...) }

// Failure is the first write error, such as a full disk.
func (s *Stream) Failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// Raw is the unwrapped writer, for a child process that needs the terminal.
func (s *Stream) Raw() io.Writer { return s.w }

// IsTerminal reports whether a person is watching this stream.
func (s *Stream) IsTerminal() bool { return s.fd >= 0 }

// Width is the terminal's width in columns, or 0 for any other stream.
func (s *Stream) Width() int {
	if s.fd < 0 {
		return 0
	}
	width, _, _ := term.GetSize(s.fd)
	return width
}

// Style is an ANSI text style.
type Style string

// The styles in use.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Paint styles text when the stream shows colour.
func (s *Stream) Paint(style Style, text string) string {
	if !s.colour || style == Plain {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// WriteJSON writes value as every --json output does.
func WriteJSON[T any](w io.Writer, value T) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(value)
}
