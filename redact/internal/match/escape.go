package match

import (
	"bytes"
	"html"
	"unicode/utf16"
	"unicode/utf8"
)

const esc = 0x1B

// escapeSigns are the bytes that an escape can start with.
var escapeSigns = setOf("\\&\x1b")

// escape is one piece of saved text that stands for something else.
type escape struct {
	size int // of the saved text; 0 means that there is no escape
	// value is a character, or a byte of one when isByte is set, or styleCode.
	value  rune
	isByte bool
}

// styleCode is the value of a terminal code that shows nothing and moves nothing.
const styleCode rune = -1

func (e escape) appendTo(text []byte) []byte {
	switch {
	case e.value == styleCode:
		return text
	case e.isByte:
		return append(text, byte(e.value))
	}
	return utf8.AppendRune(text, e.value)
}

// escapeAt reads the string escape, entity or terminal code that text starts with.
func escapeAt(text []byte) escape {
	var e escape
	switch text[0] {
	case '\\':
		e = backslashEscape(text)
	case '&':
		e = entity(text)
	case esc:
		return terminalCode(text, 1)
	}
	if e.value == esc {
		if code := terminalCode(text, e.size); code.size > 0 {
			return code
		}
	}
	return e
}

// controlLetters gives the character that a letter stands for after a backslash.
var controlLetters = [utf8.RuneSelf]byte{'a': '\a', 'b': '\b', 'e': esc, 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v'}

// backslashEscape reads what JSON, YAML, properties files, shells and the common languages write.
func backslashEscape(text []byte) escape {
	if len(text) < 2 || text[1] >= utf8.RuneSelf {
		return escape{}
	}
	switch b := text[1]; {
	case b == 'x':
		if value, ok := hexByte(text[2:]); ok {
			return escape{size: len(`\x00`), value: rune(value), isByte: true}
		}
	case b == 'u', b == 'U':
		return unicodeEscape(text)
	case '0' <= b && b <= '3':
		value, digits := number(text[1:], 8, 3)
		if digits == 3 || b == '0' && digits == 1 {
			return escape{size: 1 + digits, value: value, isByte: true}
		}
	case controlLetters[b] != 0:
		return escape{size: 2, value: rune(controlLetters[b]), isByte: true}
	case ' ' <= b && b <= '~' && !isAlphanumeric(b):
		return escape{size: 2, value: rune(b), isByte: true}
	}
	return escape{}
}

// unicodeEscape reads \u0000 or a surrogate pair of them, \U00000000 and \u{0}.
func unicodeEscape(text []byte) escape {
	const short, long, mostInBraces = 4, 8, 6
	if bytes.HasPrefix(text, []byte(`\u{`)) {
		return closedNumber(text, len(`\u{`), 16, mostInBraces, '}')
	}
	wanted := short
	if text[1] == 'U' {
		wanted = long
	}
	value, digits := number(text[2:], 16, wanted)
	if digits < wanted || value < 0 || value > utf8.MaxRune {
		return escape{}
	}
	e := escape{size: 2 + digits, value: value}
	if rest := text[e.size:]; utf16.IsSurrogate(value) && bytes.HasPrefix(rest, []byte(`\u`)) {
		low, _ := number(rest[2:], 16, short)
		if pair := utf16.DecodeRune(value, low); pair != utf8.RuneError {
			return escape{size: e.size + 2 + short, value: pair}
		}
	}
	return e
}

// entity reads a character reference of XML or HTML.
func entity(text []byte) escape {
	const mostDigits, longestName = 7, 8
	if len(text) < len("&lt;") {
		return escape{}
	}
	if text[1] == '#' {
		if lowerByte(text[2]) == 'x' {
			return closedNumber(text, len("&#x"), 16, mostDigits, ';')
		}
		return closedNumber(text, len("&#"), 10, mostDigits, ';')
	}
	end := 1
	for end <= longestName && end < len(text)-1 && isAlphanumeric(text[end]) {
		end++
	}
	if end < len("&lt") || text[end] != ';' {
		return escape{}
	}
	meant := html.UnescapeString(string(text[:end+1]))
	value, size := utf8.DecodeRuneInString(meant)
	if size < len(meant) {
		return escape{} // no entity, or only its start is one
	}
	return escape{size: end + 1, value: value}
}

// closedNumber reads a character's number at text[start], up to its closing mark.
func closedNumber(text []byte, start int, base rune, most int, closer byte) escape {
	value, digits := number(text[start:], base, most)
	end := start + digits
	if digits == 0 || value > utf8.MaxRune {
		return escape{}
	}
	if end == len(text) || text[end] != closer {
		return escape{}
	}
	return escape{size: end + 1, value: value}
}

// digitValues holds each hex digit's value plus one.
var digitValues = [256]byte{
	'0': 1, '1': 2, '2': 3, '3': 4, '4': 5, '5': 6, '6': 7, '7': 8, '8': 9, '9': 10,
	'a': 11, 'b': 12, 'c': 13, 'd': 14, 'e': 15, 'f': 16,
	'A': 11, 'B': 12, 'C': 13, 'D': 14, 'E': 15, 'F': 16,
}

// number reads at most so many digits, and says how many there were.
func number(text []byte, base rune, most int) (value rune, digits int) {
	for _, b := range text[:min(len(text), most)] {
		digit := rune(digitValues[b] - 1)
		if digit >= base {
			break
		}
		value = value*base + digit
		digits++
	}
	return value, digits
}

// terminalCode reads a control sequence whose ESC, raw or escaped, ends at text[start].
func terminalCode(text []byte, start int) escape {
	const longestParameters = 48 // two true colours and a few styles
	rest := text[start:]
	if bytes.HasPrefix(rest, []byte("(B")) { // part of what `tput sgr0` writes
		return escape{size: start + len("(B"), value: styleCode}
	}
	if len(rest) == 0 || rest[0] != '[' {
		return escape{}
	}
	for i, b := range rest[1:min(len(rest), longestParameters)] {
		size := start + len("[") + i + 1
		switch b {
		case 'm', 'K', 'h', 'l':
			return escape{size: size, value: styleCode}
		case 'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'J': // the cursor moves, so a word ends
			return escape{size: size, value: ' '}
		}
		if b < '0' || b > '?' {
			break
		}
	}
	return escape{}
}

func isAlphanumeric(b byte) bool { return b-'0' < 10 || b|0x20-'a' < 26 }
