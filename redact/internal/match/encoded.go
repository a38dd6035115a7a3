package match

import (
	"bytes"
	"strings"
)

const (
	base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	// minEncoded is the shortest run that is decoded: 12 bytes in base64, 8 in hex.
	minEncoded = 16
	// maxWholeRun is the longest run that counts as the secret it holds. In a
	// longer one, such as an inline source map, only the secret's digits do.
	maxWholeRun = 8 << 10
	// maxPrefixes is how many parts such as "path/" are passed over to find where the digits start.
	maxPrefixes = 4
	// Encoders wrap base64 at a width between these.
	narrowestWrap, widestWrap = 60, 76
)

var (
	base64Set = setOf(base64Digits + "-_")
	urlSet    = setOf(base64Digits + "-_.~%=&:@?!*,;$")
	// base64Values holds each digit's value plus one, in both alphabets.
	base64Values = func() (values [256]byte) {
		for i := range len(base64Digits) {
			values[base64Digits[i]] = byte(i + 1)
		}
		values['-'], values['_'] = values['+'], values['/']
		return values
	}()
)

// searchEncoded looks one layer inside base64, hex and percent-encoding, and
// at UTF-16 that was appended to a file in another encoding.
func (s *Scanner) searchEncoded() {
	data, done := s.text.Data, 0
	s.runs.runs(data, &base64Set, minEncoded, func(run Span) {
		// After "path/" or "prefix_", the digits start anew.
		for tries := 0; run.Start >= done && run.Len() >= minEncoded && tries < maxPrefixes; tries++ {
			if end := max(s.searchHex(run), s.searchBase64(run)); end > 0 {
				done = end
				return
			}
			for run.Start++; run.Len() >= minEncoded && !isJoiner(data[run.Start-1]); {
				run.Start++
			}
		}
	})
	s.searchMapped('%', percentRun, decodePercent)
	s.searchMapped(0, wideRun, decodeWide)
}

func isJoiner(b byte) bool { return b == '/' || b == '_' || b == '-' }

func isPrintable(b byte) bool { return b-' ' < 0x7F-' ' || b == '\n' || b == '\r' || b == '\t' }

// inside returns the matches in decoded text, warnings aside.
func (s *Scanner) inside(decoded []byte, yield func(Match)) {
	if s.inner == nil {
		s.inner = s.set.newScanner(s.outlines)
		s.inner.text.Decoded = true
	}
	s.decoded = decoded
	s.inner.search(s.text.Path, decoded, 0)
	for _, m := range s.inner.resolve() {
		if m.Rule.Own || m.Rule.Action != Warn {
			yield(m)
		}
	}
}

// searchBase64 decodes a run that starts as text, and returns where it ended.
// Identifiers and hashes fail within a few digits.
func (s *Scanner) searchBase64(run Span) (end int) {
	data, decoded := s.text.Data, s.decoded[:0]
	var held, bits uint
	for end = run.Start; end < len(data); end++ {
		value := base64Values[data[end]]
		if value == 0 {
			next := wrappedLine(data, run, end)
			if next == 0 {
				break
			}
			end, value = next, base64Values[data[next]]
		}
		held = held<<6 | uint(value-1)
		bits += 6
		if bits >= 8 {
			bits -= 8
			b := byte(held >> bits)
			if len(decoded) < minEncoded*3/4 && !isPrintable(b) {
				return 0
			}
			decoded = append(decoded, b)
		}
	}
	whole := Span{run.Start, end}
	for whole.End < min(len(data), end+2) && data[whole.End] == '=' {
		whole.End++
	}
	s.inside(decoded, func(m Match) {
		if isDecodedChance(data, run.Start, decoded, m) {
			return
		}
		if whole.Len() <= maxWholeRun || end != run.End {
			s.text.reportDecoded(m, whole)
		} else {
			s.text.reportDecoded(m, Span{run.Start + m.Start/3*4, min(end, run.Start+(m.End+2)/3*4)})
		}
	})
	return end
}

// wrappedLine returns where a run goes on after the line end at data[at], or 0.
func wrappedLine(data []byte, first Span, at int) int {
	width := first.Len()
	if !isWrapWidth(width) || !isLineEnd(data[at]) {
		return 0
	}
	lastLine := data[at-width : at]
	if base64Values[lastLine[0]] == 0 || bytes.ContainsAny(lastLine, "\n ") {
		return 0 // a short line is the last
	}
	rest := bytes.TrimPrefix(data[at:], []byte("\r"))
	rest = bytes.TrimLeft(bytes.TrimPrefix(rest, []byte("\n")), " \t")
	digits := countDigits(rest, width+1)
	if digits == 0 || digits > width || digits%4 != 0 {
		return 0
	}
	if digits < len(rest) && !strings.ContainsRune("\r\n\"'`", rune(rest[digits])) {
		return 0 // a line of prose that starts with a long word
	}
	return len(data) - len(rest)
}

func isWrapWidth(width int) bool {
	return narrowestWrap <= width && width <= widestWrap && width%4 == 0
}

// countDigits counts the base64 digits and padding that text starts with, up to most.
func countDigits(text []byte, most int) int {
	for n, b := range text[:min(len(text), most)] {
		isPadding := b == '=' && n > 0
		if base64Values[b] == 0 && !isPadding {
			return n
		}
	}
	return min(len(text), most)
}

func (s *Scanner) searchHex(run Span) (end int) {
	digits := bytes.TrimPrefix(s.text.Bytes(run), []byte("0x"))
	decoded, start := s.decoded[:0], run.End-len(digits)
	for ; len(digits) >= 2; digits = digits[2:] {
		b, ok := hexByte(digits)
		if !ok || len(decoded) < minEncoded/2 && !isPrintable(b) {
			break
		}
		decoded = append(decoded, b)
	}
	if len(decoded) < minEncoded/2 {
		return 0
	}
	whole := Span{start, start + 2*len(decoded)}
	s.inside(decoded, func(m Match) {
		if whole.Len() <= maxWholeRun {
			s.text.reportDecoded(m, whole)
		} else {
			s.text.reportDecoded(m, Span{start + 2*m.Start, start + 2*m.End})
		}
	})
	return whole.End
}

func hexByte(digits []byte) (byte, bool) {
	if len(digits) < 2 {
		return 0, false
	}
	high, low := digitValues[digits[0]]-1, digitValues[digits[1]]-1
	return high<<4 | low, high|low < 16
}

// searchMapped handles an encoding that is told by a sign. around gives the
// encoded run at a sign, if any, and decode one byte of it with its width.
func (s *Scanner) searchMapped(sign byte, around func(data []byte, floor, at int) Span, decode func([]byte) (byte, int)) {
	data := s.text.Data
	for at, floor := 0, 0; ; {
		i := bytes.IndexByte(data[at:], sign)
		if i < 0 {
			return
		}
		run := around(data, floor, at+i)
		at = max(at+i+1, run.End)
		if run.Len() == 0 {
			continue
		}
		floor = run.End
		decoded := s.decoded[:0]
		for rest := s.text.Bytes(run); len(rest) > 0; {
			b, width := decode(rest)
			decoded, rest = append(decoded, b), rest[width:]
		}
		var source, reached int
		advance := func(to int) int { // from a place in decoded to the same in data
			if to < reached {
				source, reached = 0, 0
			}
			for ; reached < to; reached++ {
				_, width := decode(data[run.Start+source : run.End])
				source += width
			}
			return run.Start + source
		}
		s.inside(decoded, func(m Match) { s.text.reportDecoded(m, Span{advance(m.Start), advance(m.End)}) })
	}
}

func percentRun(data []byte, floor, at int) Span {
	if b, ok := hexByte(data[at+1:]); !ok || !isPrintable(b) {
		return Span{}
	}
	run := Span{at, at}
	for run.Start > floor && urlSet.has(data[run.Start-1]) {
		run.Start--
	}
	for run.End < len(data) && urlSet.has(data[run.End]) {
		run.End++
	}
	return run
}

func decodePercent(data []byte) (byte, int) {
	if data[0] == '%' {
		if b, ok := hexByte(data[1:]); ok {
			return b, 3
		}
	}
	return data[0], 1
}

// wideRun finds what PowerShell's >> leaves in a UTF-8 file: ASCII with a NUL after each byte.
func wideRun(data []byte, floor, at int) Span {
	run := Span{at - 1, at - 1}
	for run.Start >= floor && run.End+1 < len(data) && isPrintable(data[run.End]) && data[run.End+1] == 0 {
		run.End += 2
	}
	const shortest = 4 * 2 // letters, with their NULs
	if run.Len() < shortest {
		return Span{}
	}
	return run
}

func decodeWide(data []byte) (byte, int) { return data[0], 2 }
