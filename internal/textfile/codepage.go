package textfile

import (
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// codePageRune reads a byte as Windows-1252. The five that it leaves undefined
// keep their numbers, so that a file in any other code page survives an edit.
func codePageRune(b byte) rune {
	if r := charmap.Windows1252.DecodeByte(b); r != utf8.RuneError {
		return r
	}
	return rune(b)
}

func fromCodePage(data []byte) []byte {
	text := make([]byte, 0, len(data))
	for _, b := range data {
		text = utf8.AppendRune(text, codePageRune(b))
	}
	return text
}

func toCodePage(text []byte) (data []byte, ok bool) {
	for _, r := range string(text) {
		b, defined := charmap.Windows1252.EncodeRune(r)
		if !defined {
			b = byte(r)
		}
		if codePageRune(b) != r {
			return nil, false
		}
		data = append(data, b)
	}
	return data, true
}
