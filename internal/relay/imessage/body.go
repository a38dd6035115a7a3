package imessage

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// bodyText reads the text of an attributedBody, which newer systems fill in
// place of the text column. A body that is cut short gives "", never a part.
func bodyText(body []byte) string {
	_, body, _ = bytes.Cut(body, []byte("NSString"))
	_, body, _ = bytes.Cut(body, []byte{0x84, 0x01, '+'})
	var length uint64
	switch {
	case len(body) >= 3 && body[0] == 0x81:
		length, body = uint64(binary.LittleEndian.Uint16(body[1:])), body[3:]
	case len(body) >= 5 && body[0] == 0x82:
		length, body = uint64(binary.LittleEndian.Uint32(body[1:])), body[5:]
	case len(body) >= 1 && body[0] < 0x80:
		length, body = uint64(body[0]), body[1:]
	}
	if length > uint64(len(body)) {
		return ""
	}
	return strings.ToValidUTF8(string(body[:length]), "\uFFFD")
}
