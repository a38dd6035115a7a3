package textfile

import (
	"bufio"
	"bytes"
)

// mark is the byte order mark, in UTF-8.
const mark = "\uFEFF"

// TrimMark drops a leading byte order mark, for UTF-8 that must otherwise stay as it is.
func TrimMark(text []byte) []byte { return bytes.TrimPrefix(text, []byte(mark)) }

// SkipMark is TrimMark for a stream.
func SkipMark(text *bufio.Reader) {
	start, _ := text.Peek(len(mark)) // a failing reader fails again when it is read
	if string(start) == mark {
		_, _ = text.Discard(len(mark))
	}
}
