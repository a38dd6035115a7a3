package content

import (
	"bytes"
	"compress/gzip"
	"image"
	"image/png"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"devtool/internal/textfile"
)

func open(t *testing.T, r io.Reader) Text {
	text, err := Open(r, new([HeadSize]byte))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestTextThatOnlyLooksBinaryIsText(t *testing.T) {
	const line = "phone=555-666-7891\n"
	for _, data := range []string{
		"", "MZ_TOKEN=x\n", "MZ\x00" + line, "%PDF-like notes\n", "BZh is a name\n", "PAR1=2\n", "GIF89a is a format\n",
		"-----BEGIN PKCS7-----\nMIIB\n", "one\x00" + line, "\x01\x02" + line, "\x1b[31mred\x1b[0m\a\n", "caf\xe9 \xe0 c\xf4t\xe9\n",
		"A=1\x00B=2\x00C=3\x00", strings.Repeat(line, 20) + "\x00\x00\x00\x00",
		line + string(textfile.UTF16LE.Encode([]byte("appended by PowerShell\r\n"))) + strings.Repeat(line, 3),
		string(textfile.UTF16BE.Encode([]byte(line))),
	} {
		if open(t, strings.NewReader(data)).Binary {
			t.Errorf("%q was taken for a binary", data)
		}
	}
}

func TestRealBinariesAreBinary(t *testing.T) {
	var picture, archive bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	zip := gzip.NewWriter(&archive)
	_, _ = zip.Write([]byte("text"))
	_ = zip.Close()
	noise := make([]byte, 2000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for name, data := range map[string]string{
		"png": picture.String() + strings.Repeat("comment ", 500), "gzip": archive.String(), "noise": string(noise),
		"pdf": "%PDF-1.4\n1 0 obj\n<<>>\nendobj\n", "utf-32": "\xff\xfe\x00\x00a\x00\x00\x00b\x00\x00\x00c\x00\x00\x00",
	} {
		if !open(t, strings.NewReader(data)).Binary {
			t.Errorf("%s was taken for text", name)
		}
	}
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
