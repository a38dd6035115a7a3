package content

import (
	"encoding/binary"
	"errors"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// wideReader turns UTF-16 into UTF-8. x/text would replace a surrogate that
// has no partner; this spells it as three bytes, so that it can be put back.
type wideReader struct {
	source  io.Reader
	order   binary.ByteOrder
	raw     []byte // read but not converted; at the end, an odd last byte
	decoded []byte
	served  int
	err     error
}

func (r *wideReader) Read(p []byte) (int, error) {
	for r.served == len(r.decoded) {
		if r.err != nil {
			return 0, r.err
		}
		r.convertMore()
	}
	n := copy(p, r.decoded[r.served:])
	r.served += n
	return n, nil
}

func (r *wideReader) convertMore() {
	if r.raw == nil {
		r.raw = make([]byte, 0, 32<<10)
	}
	var n int
	n, r.err = r.source.Read(r.raw[len(r.raw):cap(r.raw)])
	rest, out := r.raw[:len(r.raw)+n], r.decoded[:0]
	for ; len(rest) >= 2; rest = rest[2:] {
		unit := rune(r.order.Uint16(rest))
		if !utf16.IsSurrogate(unit) {
			out = utf8.AppendRune(out, unit)
			continue
		}
		pair := utf8.RuneError
		if len(rest) >= 4 {
			pair = utf16.DecodeRune(unit, rune(r.order.Uint16(rest[2:])))
		} else if !errors.Is(r.err, io.EOF) {
			break // its partner may come next
		}
		if pair != utf8.RuneError {
			out, rest = utf8.AppendRune(out, pair), rest[2:]
		} else {
			out = append(out, 0xED, 0x80|byte(unit>>6)&0x3F, 0x80|byte(unit)&0x3F)
		}
	}
	r.raw, r.decoded, r.served = r.raw[:copy(r.raw[:len(rest)], rest)], out, 0
}

// wideWriter is the reverse of wideReader.
type wideWriter struct {
	w      io.Writer
	reader *wideReader
	out    []byte
}

func (w *wideWriter) Write(text []byte) (int, error) {
	var units []uint16
	w.out = w.out[:0]
	for rest := text; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		units = units[:0]
		switch {
		case r != utf8.RuneError || size > 1:
			units = utf16.AppendRune(units, r)
		case startsWithSurrogate(rest):
			units, size = append(units, 0xD000|uint16(rest[1]&0x3F)<<6|uint16(rest[2]&0x3F)), 3
		}
		for _, unit := range units {
			w.out = append(w.out, 0, 0)
			w.reader.order.PutUint16(w.out[len(w.out)-2:], unit)
		}
		rest = rest[size:]
	}
	if _, err := w.w.Write(w.out); err != nil {
		return 0, err
	}
	return len(text), nil
}

// startsWithSurrogate recognises the three bytes that wideReader spells a lone surrogate as.
func startsWithSurrogate(text []byte) bool {
	return len(text) >= 3 && text[0] == 0xED && !utf8.RuneStart(text[1]) && !utf8.RuneStart(text[2])
}

func (w *wideWriter) Close() error {
	_, err := w.w.Write(w.reader.raw)
	return err
}
