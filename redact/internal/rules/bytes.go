package rules

import (
	"bytes"
	"strconv"

	"devtool/redact/internal/match"
)

// byteListAt reads the numbers of an array of bytes, if they look like a key's.
func byteListAt(data []byte, at int) (numbers match.Span, ok bool) {
	const fewest, most = 16, 64
	inside := afterPhrase(data, at, "{", "[]byte{", "[", "new byte[] {", "new byte[]{", "byteArrayOf(")
	if inside == at {
		return numbers, false
	}
	var values [most]byte
	count := 0
	numbers.Start = space.skip(data, inside, padding)
	for at = numbers.Start; digit.at(data, at) && count < most; count++ {
		numbers.End = alnum.skip(data, at, len("0xff"))
		value, err := strconv.ParseUint(string(data[at:numbers.End]), 0, 8)
		if err != nil {
			return numbers, false
		}
		values[count] = byte(value)
		at = space.skip(data, afterPhrase(data, numbers.End, ","), padding)
	}
	return numbers, count >= fewest && count%8 == 0 && oneOf(byteAt(data, at), "}])") && isScattered(values[:count])
}

// isScattered tells random bytes from a table, a run or a text.
func isScattered(values []byte) bool {
	near, high := 0, 0
	for i, b := range values {
		if i > 0 && (b-values[i-1]+8 <= 16 || i > 1 && b-values[i-1] == values[i-1]-values[i-2]) {
			near++
		}
		high += int(b >> 7)
	}
	return near*3 < len(values) && high*8 >= len(values)
}

// isEscapedBytes reports whether a string spells out random bytes, as Python prints them.
func isEscapedBytes(value []byte) bool {
	escapes := bytes.Count(value, []byte(`\x`))
	return escapes >= 8 && len(value) <= 256 && bytes.Count(value, []byte(`\x0`))*3 < escapes
}
