package git

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// looseSource reads small loose objects, as `git add` has just written them. It
// inflates each once, where go-git does so twice and hashes it. Any trouble is
// left for the next source to explain.
type looseSource struct {
	dir      string
	inflater inflater
	content  []byte
}

func (s *looseSource) open(id ID) (Object, error) {
	if !id.wellFormed() {
		return Object{}, ErrNoObject
	}
	file, err := os.Open(filepath.Join(s.dir, string(id[:2]), string(id[2:])))
	if err != nil {
		return Object{}, err
	}
	defer file.Close()
	s.inflater.from(file)
	if err := s.inflater.start(); err != nil {
		return Object{}, err
	}
	kind, size, err := s.header()
	if err != nil {
		return Object{}, err
	}
	s.content = slices.Grow(s.content[:0], size)[:size]
	return Object{kind, int64(size), bytes.NewReader(s.content)}, s.inflater.finish(s.content)
}

// header reads "blob 123" and the NUL after it.
func (s *looseSource) header() (kind string, size int, err error) {
	var text [len("commit 4194304\x00")]byte
	for n := range text {
		if err := s.inflater.fill(text[n : n+1]); err != nil {
			return "", 0, err
		}
		if text[n] == 0 {
			kind, digits, _ := strings.Cut(string(text[:n]), " ")
			if size, err := strconv.Atoi(digits); err == nil && size >= 0 && size <= maxWholeSize {
				return kind, size, nil
			}
			break
		}
	}
	return "", 0, errLeftToGit
}

func (s *looseSource) close() {}
