package assignment

import (
	"bytes"
	"strconv"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/match"
)

// byteListAt reads the numbers of an array of bytes, if they look like a key's.
func byteListAt(data []byte, at int) (numbers match.Span, ok bool) {
	const fewest, most, step = 16, 64, 8 // the sizes that keys have
	inside := ascii.AfterPhrase(data, at, "{", "[]byte{", "[", "new byte[] {", "new byte[]{", "byteArrayOf(")
	if inside == at {
		return numbers, false
	}
	values := make([]byte, 0, most)
	numbers.Start = ascii.Space.Skip(data, inside, Padding)
	for at = numbers.Start; ascii.Digit.At(data, at) && len(values) < most; {
		numbers.End = ascii.Alnum.Skip(data, at, len("0xff"))
		value, err := strconv.ParseUint(string(data[at:numbers.End]), 0, 8)
		if err != nil {
			return numbers, false
		}
		values = append(values, byte(value))
		at = ascii.Space.Skip(data, ascii.AfterPhrase(data, numbers.End, ","), Padding)
	}
	hasKeySize := len(values) >= fewest && len(values)%step == 0
	return numbers, hasKeySize && ascii.OneOfAt(data, at, "}])") && isScattered(values)
}

// isScattered tells random bytes from a table, a run or a text.
func isScattered(values []byte) bool {
	const (
		smallStep      = 8
		mostFollowing  = 1.0 / 3 // of the bytes
		fewestNonASCII = 1.0 / 8
	)
	var following, nonASCII float64
	for i, b := range values {
		isNear := i > 0 && b-values[i-1]+smallStep <= 2*smallStep
		keepsStep := i > 1 && b-values[i-1] == values[i-1]-values[i-2]
		if isNear || keepsStep {
			following++
		}
		if ascii.NonASCII.Has(b) {
			nonASCII++
		}
	}
	size := float64(len(values))
	return following < mostFollowing*size && nonASCII >= fewestNonASCII*size
}

// IsBytes reports whether the value spells out random bytes: in an array, or as Python prints them.
func (a *Assignment) IsBytes() bool {
	const fewestEscapes, longest, escapesPerSmall = 8, 256, 3
	if !a.Quoted {
		return a.Numbers
	}
	value := a.ValueText()
	escapes, small := bytes.Count(value, []byte(`\x`)), bytes.Count(value, []byte(`\x0`))
	return escapes >= fewestEscapes && len(value) <= longest && small*escapesPerSmall < escapes
}
