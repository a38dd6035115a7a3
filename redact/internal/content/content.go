// Package content tells text from binaries, and presents text in any encoding
// as bytes that rules can match and that convert back exactly.
package content

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"

	"devtool/internal/textfile"
)

// HeadSize is how much of a file is read before judging it.
const HeadSize = 32 << 10

// Text is a file's content as UTF-8, or in its own code page.
type Text struct {
	io.Reader
	Binary bool // a real binary, which must be left alone

	wide *wideReader // set for UTF-16
}

// Open reads the start of r into head, which it keeps using, and judges it.
func Open(r io.Reader, head *[HeadSize]byte) (Text, error) {
	n, err := 0, error(nil)
	for n < len(head) && err == nil {
		var more int
		more, err = r.Read(head[n:])
		n += more
	}
	start := head[:n]
	text := Text{Reader: bytes.NewReader(start)}
	if err == nil {
		text.Reader = io.MultiReader(text.Reader, r)
	} else if !errors.Is(err, io.EOF) {
		return Text{}, err
	}
	start = start[:min(n, textfile.SniffSize)]
	if encoding := textfile.Detect(start); encoding != textfile.Bytes {
		text.wide = &wideReader{source: text.Reader, order: encoding.ByteOrder()}
		text.Reader, text.Binary = text.wide, !isWideText(start, encoding)
	} else {
		text.Binary = isBinary(start)
	}
	return text, nil
}

// Convert lets change rework a whole file as text, and returns it in its own encoding.
func Convert(data []byte, change func(text []byte) []byte) []byte {
	text, decoded := decode(data)
	var out bytes.Buffer
	encoded := text.Writer(&out)
	// Nothing in memory fails.
	_, _ = encoded.Write(change(decoded))
	_ = encoded.Close()
	return out.Bytes()
}

// Decode returns a whole file as the text that rules see.
func Decode(data []byte) []byte {
	_, decoded := decode(data)
	return decoded
}

func decode(data []byte) (Text, []byte) {
	text, _ := Open(bytes.NewReader(data), new([HeadSize]byte)) // nothing in memory fails
	if text.wide == nil {
		return text, data
	}
	decoded, _ := io.ReadAll(text)
	return text, decoded
}

// Writer converts back to the text's encoding. Each write must hold whole
// characters. Close it once the text has been read to its end.
func (t Text) Writer(w io.Writer) io.WriteCloser {
	if t.wide == nil {
		return plainWriter{w}
	}
	return &wideWriter{w: w, reader: t.wide}
}

type plainWriter struct{ io.Writer }

func (plainWriter) Close() error { return nil }

// isBinary needs the content to agree with mimetype, which alone takes a file
// that starts "MZ_TOKEN=" for a program, and one stray NUL for data.
func isBinary(head []byte) bool {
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
	if odd < 3 {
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
	return controls*50 > len(head) && odd*10 > len(head) && odd > 4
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
		if b != 0 || i == 0 || !isPlain(head[i-1]) || i+1 < len(head) && !isPlain(head[i+1]) {
			n++
		}
	}
	return n
}

func isPlain(b byte) bool {
	return b >= ' ' && b < utf8.RuneSelf || b == '\n' || b == '\r' || b == '\t'
}

// isWideText doubts a byte order mark, which some binaries start with by chance.
func isWideText(head []byte, encoding textfile.Encoding) bool {
	controls := 0
	for i := 0; i+1 < len(head); i += 2 {
		if unit := encoding.ByteOrder().Uint16(head[i:]); unit < '\a' {
			controls++
		}
	}
	return controls < 3 || controls*20 < len(head)
}
