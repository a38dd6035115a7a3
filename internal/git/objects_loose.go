package git

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"devtool/internal/store"

	"github.com/go-git/go-git/v5/plumbing/format/objfile"
)

// looseReadsByGoGit covers an everyday commit. go-git hashes all that it reads and
// inflates at half the speed, which only a commit of hundreds of files feels.
const looseReadsByGoGit = 8

// looseSource reads loose objects, such as `git add` has just written, with
// go-git's reader of that format. go-git's storage is not used: each one loads
// the whole index of every pack.
type looseSource struct {
	dir   string
	reads int

	file     *os.File // with goGit, what was opened last
	goGit    *objfile.Reader
	inflater inflater
	content  []byte
}

func (s *looseSource) open(id ID) (Object, error) {
	s.close()
	if !id.wellFormed() {
		return Object{}, ErrNoObject
	}
	file, err := store.OpenRegular(filepath.Join(s.dir, string(id[:2]), string(id[2:])))
	if err != nil {
		return Object{}, err
	}
	s.file = file
	s.inflater.input.Reset(file)
	s.reads++
	start := s.startWithGoGit
	if s.reads > looseReadsByGoGit {
		start = s.startDirectly
	}
	object, err := start()
	if err != nil || object.Size < 0 {
		return Object{}, errLeftToGit
	}
	if object.Size > maxWholeSize {
		return Object{object.Type, object.Size, &exactReader{object.Reader, object.Size}}, nil
	}
	s.content = slices.Grow(s.content[:0], int(object.Size))[:object.Size]
	err = readToEnd(object.Reader, s.content)
	return Object{object.Type, object.Size, bytes.NewReader(s.content)}, err
}

func (s *looseSource) startWithGoGit() (Object, error) {
	reader, err := objfile.NewReader(&s.inflater.input)
	if err != nil {
		return Object{}, err
	}
	s.goGit = reader
	kind, size, err := reader.Header()
	return Object{kind.String(), size, reader}, err
}

// startDirectly reads the header, as in "blob 123", and the NUL after it.
func (s *looseSource) startDirectly() (Object, error) {
	if err := s.inflater.start(); err != nil {
		return Object{}, err
	}
	var header [len("commit 9223372036854775807\x00")]byte
	for n := range header {
		if _, err := io.ReadFull(s.inflater.stream, header[n:n+1]); err != nil {
			return Object{}, err
		}
		if header[n] == 0 {
			kind, digits, _ := strings.Cut(string(header[:n]), " ")
			size, err := strconv.ParseInt(digits, 10, 64)
			return Object{kind, size, s.inflater.stream}, err
		}
	}
	return Object{}, errLeftToGit
}

func (s *looseSource) close() {
	if s.goGit != nil {
		_ = s.goGit.Close()
		s.goGit = nil
	}
	if s.file != nil {
		_ = s.file.Close()
		s.file = nil
	}
}
