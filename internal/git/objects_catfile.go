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

// pipeBuffer is as much as a pipe holds on Linux.
const pipeBuffer = 64 << 10

// catFileSource asks one `git cat-file --batch`, started on first use. It serves
// alternates, partial clones and large packed objects, and explains damage.
type catFileSource struct {
	ctx     context.Context
	repo    *Repo
	process *run.Process
	out     *bufio.Reader
	unread  *exactReader // what is left of the last object
}

func (s *catFileSource) open(id ID) (Object, error) {
	if s.skipUnread() != nil {
		s.close() // git died in the middle of the last object, which is no fault of this one
	}
	if err := s.start(); err != nil {
		return Object{}, err
	}
	header, err := s.ask(id)
	if err != nil { // git gives up on a damaged object; the next read starts it again
		_ = s.process.Out.Close()
		exit := s.process.Wait()
		s.process = nil
		return Object{}, cmp.Or(exit, err)
	}
	fields := strings.Fields(header) // "ID TYPE SIZE", or "ID missing"
	if len(fields) != 3 {
		return Object{}, ErrNoObject
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil {
		return Object{}, unexpected("cat-file", header)
	}
	s.unread = &exactReader{s.out, size}
	return Object{fields[1], size, s.unread}, nil
}

func (s *catFileSource) start() error {
	if s.process != nil {
		return nil
	}
	// A replace ref would show other content than the id stands for.
	process, err := s.repo.command("--no-replace-objects", "cat-file", "--batch").Start(s.ctx)
	if err != nil {
		return err
	}
	s.process = process
	s.out = bufio.NewReaderSize(process.Out, pipeBuffer)
	return nil
}

func (s *catFileSource) ask(id ID) (header string, err error) {
	if _, err := io.WriteString(s.process.In, string(id)+"\n"); err != nil {
		return "", err
	}
	return s.out.ReadString('\n')
}

func (s *catFileSource) skipUnread() error {
	if s.unread == nil {
		return nil
	}
	_, err := s.out.Discard(int(s.unread.left) + len("\n"))
	s.unread = nil
	return err
}

func (s *catFileSource) close() {
	if s.process != nil {
		s.process.Kill()
		s.process, s.unread = nil, nil
	}
}
