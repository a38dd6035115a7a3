package imessage

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// In Apple's typedstream, a length is one byte, or one of these and then more.
const (
	firstTag    = 0x80
	twoByteTag  = 0x81
	fourByteTag = 0x82
)

// bodyText reads the text of an attributedBody, which newer systems fill in
// place of the text column. A body that is cut short gives "", never a part.
func bodyText(body []byte) string {
	const beforeLength = "\x84\x01+"
	_, body, _ = bytes.Cut(body, []byte("NSString"))
	_, body, _ = bytes.Cut(body, []byte(beforeLength))
	length, text := cutLength(body)
	if length > uint64(len(text)) {
		return ""
	}
	return strings.ToValidUTF8(string(text[:length]), "\uFFFD")
}

func cutLength(data []byte) (length uint64, rest []byte) {
	switch {
	case len(data) >= 3 && data[0] == twoByteTag:
		return uint64(binary.LittleEndian.Uint16(data[1:])), data[3:]
	case len(data) >= 5 && data[0] == fourByteTag:
		return uint64(binary.LittleEndian.Uint32(data[1:])), data[5:]
	case len(data) >= 1 && data[0] < firstTag:
		return uint64(data[0]), data[1:]
	}
	return 0, nil
}
