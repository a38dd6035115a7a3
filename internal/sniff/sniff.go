// Package sniff tells real binaries from text, by a file's first bytes.
package sniff

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"

	"devtool/internal/textfile"
)

// Text may hold a few control characters and bytes that are not UTF-8, which
// together are called odd here.
const (
	// With fewer odd bytes than this, a file is text whatever its signature.
	minOdd = 3

	// A file of no known type is a binary when it has at least minOddUnknown odd
	// bytes, and both shares are exceeded. Random bytes exceed each several times over.
	minOddUnknown  = 5
	controlPercent = 2
	oddPercent     = 10

	// In UTF-16, one control character in ten is too many for text.
	wideControlPercent = 10
)

// IsBinary judges a file by the first textfile.SniffSize bytes of data. In doubt
// it says text, since a binary is never searched for secrets.
func IsBinary(data []byte) bool {
	head := data[:min(len(data), textfile.SniffSize)]
	if encoding := textfile.Detect(head); encoding != textfile.Bytes {
		return isWideBinary(head, encoding)
	}
	return isNarrowBinary(head)
}

// isNarrowBinary needs the content to agree with mimetype, which alone takes a
// file that starts "MZ_TOKEN=" for a program, and one stray NUL for data.
func isNarrowBinary(head []byte) bool {
	if bytes.HasPrefix(head, []byte("%PDF-")) && bytes.Contains(head, []byte(" obj")) {
		return true // often all ASCII, yet full of byte offsets
	}
	if bytes.HasPrefix(head, []byte("\x00GITCRYPT\x00")) {
		return true // a short one can look like text by chance
	}
	controls := countControls(head)
	if controls == 0 {
		return false
	}
	odd := controls + len(head) - len(bytes.ToValidUTF8(head, nil))
	if odd < minOdd {
		return false
	}
	kind := mimetype.Detect(head)
	for parent := kind; parent != nil; parent = parent.Parent() {
		if parent.Is("text/plain") {
			return false
		}
	}
	if !kind.Is("application/octet-stream") {
		return true
	}
	return odd >= minOddUnknown && 100*controls > controlPercent*len(head) && 100*odd > oddPercent*len(head)
}

// countControls leaves out what logs are full of, and a NUL between two
// letters: that is a separator, or a stretch of UTF-16.
func countControls(head []byte) (n int) {
	const controls = (1<<' ' - 1) &^ (1<<('\r'+1) - 1<<'\a' | 1<<0x1B) // a bit for each
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for i := 0; i < len(head); i++ {
		// Pass over eight bytes at once when none is below BEL or between CR and space.
		for ; i+8 < len(head); i += 8 {
			word := binary.LittleEndian.Uint64(head[i:])
			atLeast := func(b uint64) uint64 { return word&^highs + (0x80-b)*ones | word }
			if (^atLeast('\a')|atLeast('\r'+1)&^atLeast(' '))&highs != 0 {
				break
			}
		}
		b := head[i]
		if uint32(controls)>>b&1 == 0 {
			continue
		}
		if b != 0 || !isBetweenPlain(head, i) {
			n++
		}
	}
	return n
}

// isBetweenPlain counts the end of head as plain, since the file may go on.
func isBetweenPlain(head []byte, i int) bool {
	return i > 0 && isPlain(head[i-1]) && (i+1 == len(head) || isPlain(head[i+1]))
}

func isPlain(b byte) bool {
	switch b {
	case '\n', '\r', '\t':
		return true
	}
	return b >= ' ' && b < utf8.RuneSelf
}

// isWideBinary doubts a byte order mark, which some binaries start with by chance.
func isWideBinary(head []byte, encoding textfile.Encoding) bool {
	order := encoding.ByteOrder()
	controls := 0
	for i := 0; i+1 < len(head); i += 2 {
		if order.Uint16(head[i:]) < '\a' {
			controls++
		}
	}
	controlBytes := 2 * controls
	return controls >= minOdd && 100*controlBytes >= wideControlPercent*len(head)
}
