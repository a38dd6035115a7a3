// Package textfile reads files as people really save them: with a byte order
// mark, as UTF-16, in a Windows code page, with any line ends.
package textfile

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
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

// plausible recognises UTF-16 without a mark: even in other scripts, spaces,
// digits and line ends make a fair share of its units ASCII, all on one side.
func (e Encoding) plausible(head []byte) bool {
	var ascii, swapped, control int
	order, units := e.ByteOrder(), len(head)/2
	for i := range units {
		switch unit := order.Uint16(head[2*i:]); {
		case unit == '\t' || unit == '\n' || unit == '\r' || unit >= ' ' && unit < 0x7F:
			ascii++
		case unit < ' ':
			control++
		case unit&0xFF == 0:
			swapped++
		}
	}
	return ascii >= 2 && ascii*16 >= units && ascii > 4*swapped && control*50 <= units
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
	units := utf16.Encode(bytes.Runes(text))
	out := make([]byte, 2*len(units))
	for i, unit := range units {
		e.ByteOrder().PutUint16(out[2*i:], unit)
	}
	return out
}

func (e Encoding) decode(data []byte) []byte {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = e.ByteOrder().Uint16(data[2*i:])
	}
	out := make([]byte, 0, len(units))
	for _, r := range utf16.Decode(units) {
		out = utf8.AppendRune(out, r)
	}
	return out
}
