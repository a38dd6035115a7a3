package git

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"strconv"
	"strings"

	"devtool/internal/run"
)

// catFileSource asks one `git cat-file --batch`, started on first use.
type catFileSource struct {
	start   func() (*run.Process, error)
	process *run.Process
	out     *bufio.Reader
	reading *exactly // what is left of the last object
}

func (r *Repo) catFile(ctx context.Context) *catFileSource {
	return &catFileSource{start: func() (*run.Process, error) {
		// A replace ref would show other content than the id stands for.
		return r.command("--no-replace-objects", "cat-file", "--batch").Start(ctx)
	}}
}

func (s *catFileSource) open(id ID) (Object, error) {
	if s.process == nil {
		process, err := s.start()
		if err != nil {
			return Object{}, err
		}
		s.process, s.out, s.reading = process, bufio.NewReaderSize(process.Out, 64<<10), nil
	}
	header, err := s.ask(id)
	if err != nil { // git gives up on a damaged object; the next read starts it again
		_ = s.process.Out.Close()
		err, s.process = cmp.Or(s.process.Wait(), err), nil
		return Object{}, err
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return Object{}, ErrNoObject
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil {
		return Object{}, unexpected("cat-file", header)
	}
	s.reading = &exactly{s.out, size}
	return Object{fields[1], size, s.reading}, nil
}

func (s *catFileSource) ask(id ID) (header string, err error) {
	if s.reading != nil {
		if _, err := s.out.Discard(int(s.reading.n) + len("\n")); err != nil {
			return "", err
		}
		s.reading = nil
	}
	if _, err := io.WriteString(s.process.In, string(id)+"\n"); err != nil {
		return "", err
	}
	return s.out.ReadString('\n')
}

func (s *catFileSource) close() {
	if s.process != nil {
		s.process.Kill()
		s.process = nil
	}
}
