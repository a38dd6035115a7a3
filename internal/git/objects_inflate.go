package git

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/zlib"
)

// maxWholeSize is the largest object that is inflated in one piece. A larger
// one is streamed by a later source.
const maxWholeSize = 4 << 20

var errLeftToGit = errors.New("left to git")

// inflater reads one zlib stream after another with the same buffers.
type inflater struct {
	in     *bufio.Reader
	stream io.ReadCloser
}

// from sets the input, which the caller may read a header from before start.
func (f *inflater) from(r io.Reader) *bufio.Reader {
	if f.in == nil {
		f.in = bufio.NewReaderSize(r, 4096)
	}
	f.in.Reset(r)
	return f.in
}

func (f *inflater) start() (err error) {
	if resetter, ok := f.stream.(zlib.Resetter); ok {
		return resetter.Reset(f.in, nil)
	}
	f.stream, err = zlib.NewReader(f.in)
	return err
}

func (f *inflater) fill(data []byte) error {
	_, err := io.ReadFull(f.stream, data)
	return err
}

// finish fills data and wants the stream to end there, which verifies its checksum.
func (f *inflater) finish(data []byte) error {
	if err := f.fill(data); err != nil {
		return err
	}
	if err := f.fill(make([]byte, 1)); !errors.Is(err, io.EOF) {
		return errLeftToGit
	}
	return nil
}
