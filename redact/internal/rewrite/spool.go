package rewrite

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// maxInMemory is the size past which a Spool moves to a temporary file.
const maxInMemory = 8 << 20

// Spool holds content of any size, to be read as often as needed.
type Spool struct {
	memory []byte
	file   *os.File
	size   int64
}

func (s *Spool) Write(p []byte) (int, error) {
	s.size += int64(len(p))
	if s.size <= maxInMemory {
		s.memory = append(s.memory, p...)
		return len(p), nil
	}
	var err error
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "devtool-"); err == nil {
			_ = os.Remove(s.file.Name()) // so that even a kill leaves nothing; Windows waits for Close
			_, err = s.file.Write(s.memory)
			s.memory = nil
		}
	}
	if err == nil {
		_, err = s.file.Write(p)
	}
	if err != nil {
		return 0, fmt.Errorf("cannot hold a large file in the temporary folder: %w", err)
	}
	return len(p), nil
}

// Size is the content's length.
func (s *Spool) Size() int64 { return s.size }

// Reader reads the content from its start.
func (s *Spool) Reader() io.Reader {
	if s.file == nil {
		return bytes.NewReader(s.memory)
	}
	return io.NewSectionReader(s.file, 0, s.size)
}

// Bytes returns the whole content.
func (s *Spool) Bytes() ([]byte, error) {
	if s.file == nil {
		return s.memory, nil
	}
	data := make([]byte, s.size)
	_, err := io.ReadFull(s.Reader(), data)
	return data, err
}

// Close discards the content.
func (s *Spool) Close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
