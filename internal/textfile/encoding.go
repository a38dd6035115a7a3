// Package textfile reads files as people really save them: with a byte order
// mark, as UTF-16, in a Windows code page, with any line ends.
package textfile

import (
	"bytes"
	"encoding/binary"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Encoding is how a text's characters are laid out in bytes.
type Encoding uint8

// The encodings that are told apart.
const (
	Bytes Encoding = iota // UTF-8, or any code page that keeps ASCII as it is
	UTF16LE
	UTF16BE
)

// SniffSize is how much of a file Detect looks at.
const SniffSize = 4096

// Detect tells the encoding from a file's first bytes.
func Detect(head []byte) Encoding {
	head = head[:min(len(head), SniffSize)]
	switch {
	case bytes.HasPrefix(head, []byte{0xFF, 0xFE}):
		return UTF16LE
	case bytes.HasPrefix(head, []byte{0xFE, 0xFF}):
		return UTF16BE
	case bytes.IndexByte(head, 0) < 0:
		return Bytes
	case UTF16LE.plausible(head):
		return UTF16LE
	case UTF16BE.plausible(head):
		return UTF16BE
	}
	return Bytes
}

// What UTF-16 without a mark must look like. Even in other scripts, spaces, digits
// and line ends make a fair share of its units ASCII, all with the zero on one side.
const (
	leastASCII      = 2  // a single one may be a stray NUL
	unitsPerASCII   = 16 // at most: about one space in a long word's length
	asciiPerSwapped = 4  // more than this, as a few letters do end in a zero byte
	unitsPerControl = 50 // at least: the small numbers in binary data read as control characters
)

// plausible recognises UTF-16 without a mark.
func (e Encoding) plausible(head []byte) bool {
	var ascii, swapped, control int
	order := e.ByteOrder()
	units := len(head) / 2
	for i := range units {
		switch unit := order.Uint16(head[2*i:]); {
		case unit == '\t', unit == '\n', unit == '\r':
			ascii++
		case unit < ' ':
			control++
		case unit <= '~':
			ascii++
		case unit&0xFF == 0:
			swapped++
		}
		if control*unitsPerControl > units {
			return false
		}
	}
	enoughASCII := ascii >= leastASCII && units <= ascii*unitsPerASCII
	oneSided := ascii > swapped*asciiPerSwapped
	return enoughASCII && oneSided
}

// ByteOrder is the order of a UTF-16 encoding's bytes.
func (e Encoding) ByteOrder() binary.ByteOrder {
	if e == UTF16BE {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// Encode converts UTF-8 text to e, adding no mark.
func (e Encoding) Encode(text []byte) []byte {
	if e == Bytes {
		return text
	}
	data, _ := e.utf16().NewEncoder().Bytes(text) // it replaces what is not UTF-8, and never fails
	return data
}

// decode converts UTF-16 to UTF-8, and keeps a mark.
func (e Encoding) decode(data []byte) []byte {
	whole := data[:len(data)&^1]                   // a line end that a Unix tool added is half a unit
	text, _ := e.utf16().NewDecoder().Bytes(whole) // it replaces a broken pair, and never fails
	return text
}

func (e Encoding) utf16() encoding.Encoding {
	if e == UTF16BE {
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
}
