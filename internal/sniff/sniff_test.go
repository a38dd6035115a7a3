package sniff

import (
	"bytes"
	"compress/gzip"
	"image"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"devtool/internal/textfile"
)

func TestTextThatOnlyLooksBinaryIsText(t *testing.T) {
	const line = "phone=555-666-7891\n"
	for _, data := range []string{
		"", "MZ_TOKEN=x\n", "MZ\x00" + line, "%PDF-like notes\n", "BZh is a name\n", "PAR1=2\n", "GIF89a is a format\n",
		"-----BEGIN PKCS7-----\nMIIB\n", "one\x00" + line, "\x01\x02" + line, "\x1b[31mred\x1b[0m\a\n", "caf\xe9 \xe0 c\xf4t\xe9\n",
		"A=1\x00B=2\x00C=3\x00", strings.Repeat(line, 20) + "\x00\x00\x00\x00",
		line + string(textfile.UTF16LE.Encode([]byte("appended by PowerShell\r\n"))) + strings.Repeat(line, 3),
		string(textfile.UTF16BE.Encode([]byte(line))),
	} {
		if IsBinary([]byte(data)) {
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
		if !IsBinary([]byte(data)) {
			t.Errorf("%s was taken for text", name)
		}
	}
}
