package pane

import (
	"bytes"
	"io"
	"os"
	"strconv"
	"strings"
)

// stream passes on a growing file up to its trailer.
type stream struct {
	file    *os.File
	to      io.Writer
	trailer string // followed by the status and BEL
	held    []byte // what may be the start of the trailer
	ended   bool
	status  int
}

// maxDrain bounds one read, so that endless output cannot outrun a time-out.
const maxDrain = 4 << 20

func (s *stream) drain() error {
	if s.ended {
		return nil
	}
	data, err := io.ReadAll(io.LimitReader(s.file, maxDrain))
	out := s.feed(data)
	if err == nil && len(out) > 0 {
		_, err = s.to.Write(out)
	}
	return err
}

// feed takes the file's next bytes, and returns those known to be the command's.
func (s *stream) feed(data []byte) []byte {
	data = append(s.held, data...)
	end := bytes.Index(data, []byte(s.trailer))
	if end >= 0 {
		status, _, whole := bytes.Cut(data[end+len(s.trailer):], []byte("\a"))
		s.ended = whole
		s.status, _ = strconv.Atoi(string(status))
	} else {
		end = s.partialTrailer(data)
	}
	s.held = bytes.Clone(data[end:])
	return data[:end]
}

// partialTrailer is where data ends in the start of a trailer, or else its length.
func (s *stream) partialTrailer(data []byte) int {
	start := bytes.LastIndexByte(data, s.trailer[0])
	if start >= 0 && strings.HasPrefix(s.trailer, string(data[start:])) {
		return start
	}
	return len(data)
}
