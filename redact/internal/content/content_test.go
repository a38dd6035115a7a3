package content

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"
	"testing/iotest"
)

func open(t *testing.T, r io.Reader) Text {
	text, err := Open(r, new([HeadSize]byte))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestAnyUTF16ConvertsBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		data := []byte([]string{"\xff\xfe", "\xfe\xff"}[random.IntN(2)])
		for range random.IntN(60) { // rich in surrogates, and of odd length too
			data = append(data, []byte{0xD8, 0xDC, 0xDF, 0xFF, 0xFD, 'a', 0}[random.IntN(7)])
		}
		text := open(t, bytes.NewReader(data))
		text.wide.source = iotest.OneByteReader(text.wide.source)
		decoded, err := io.ReadAll(text)
		var back bytes.Buffer
		w := text.Writer(&back)
		_, _ = w.Write(decoded)
		if err != nil || w.Close() != nil || !bytes.Equal(back.Bytes(), data) {
			t.Fatalf("%x came back as %x, %v", data, back.Bytes(), err)
		}
	}
}
