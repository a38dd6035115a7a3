// Package content presents text in any encoding as bytes that rules can match
// and that convert back exactly.
package content

import (
	"bytes"
	"errors"
	"io"

	"devtool/internal/sniff"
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
		text.Reader = text.wide
	}
	text.Binary = sniff.IsBinary(start)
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
