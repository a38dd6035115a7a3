package git

import (
	"bufio"
	"errors"
	"io"

	"github.com/klauspost/compress/zlib"
)

// inflater reads one zlib stream after another with the same buffers.
type inflater struct {
	input  bufio.Reader // the caller may read a header from it before start
	stream io.ReadCloser
}

// start begins the stream that is next in the input.
func (f *inflater) start() (err error) {
	if resetter, ok := f.stream.(zlib.Resetter); ok {
		return resetter.Reset(&f.input, nil)
	}
	f.stream, err = zlib.NewReader(&f.input)
	return err
}

// readToEnd fills data from a zlib stream that must end there. Only at its end
// is a stream's checksum verified.
func readToEnd(stream io.Reader, data []byte) error {
	if _, err := io.ReadFull(stream, data); err != nil {
		return err
	}
	if _, err := io.ReadFull(stream, make([]byte, 1)); !errors.Is(err, io.EOF) {
		return errLeftToGit
	}
	return nil
}
