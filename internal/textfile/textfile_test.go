package textfile

import (
	"bytes"
	"testing"
	"unicode/utf8"
)

func TestEverySavedFormReadsTheSameAndIsWrittenBack(t *testing.T) {
	const text = "name = \"café €\"\nsecond line\n"
	for _, form := range []Form{
		{},
		{Mark: true},
		{CRLF: true},
		{CodePage: true, CRLF: true},
		{Encoding: UTF16LE, Mark: true, CRLF: true},
		{Encoding: UTF16BE, Mark: true},
		{Encoding: UTF16LE},
		{Encoding: UTF16BE},
	} {
		got, gotForm := Decode(form.Encode([]byte(text)))
		if string(got) != text || gotForm != form {
			t.Errorf("%+v: read %q as %+v", form, got, gotForm)
		}
	}
}

func TestDetect(t *testing.T) {
	for name, c := range map[string]struct {
		data []byte
		want Encoding
	}{
		"one stray NUL":       {[]byte("key = value\x00 and the rest of it\n"), Bytes},
		"zeros":               {make([]byte, 64), Bytes},
		"unmarked Cyrillic":   {UTF16LE.Encode([]byte("Привет, как дела сегодня\n")), UTF16LE},
		"unmarked big-endian": {UTF16BE.Encode([]byte("id\n")), UTF16BE},
	} {
		if got := Detect(c.data); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb\r\n", "a\rb", "\xff\xfea\x00\n\x00", "\xfe\xff\xd8\x00\x00", "\xef\xbb\xbfcaf\xe9", "\x81\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, form := Decode(data)
		if !utf8.Valid(text) {
			t.Fatalf("%q is not UTF-8", text)
		}
		// Saving evens out line ends and drops broken UTF-16. It may change nothing else.
		if form.Encoding == Bytes && !bytes.Contains(data, []byte("\r")) && !bytes.Equal(form.Encode(text), data) {
			t.Fatalf("saved again as %q", form.Encode(text))
		}
	})
}

func TestBrokenUTF16IsReadAsFarAsItGoes(t *testing.T) {
	for data, want := range map[string]string{
		"\xff\xfea\x00\n":                "a",
		"\xff\xfe\x3d\xd8a\x00":          "\uFFFDa",
		"\xff\xfe\x3d\xd8\x00\xde\n\x00": "😀\n",
	} {
		if got, _ := Decode([]byte(data)); string(got) != want {
			t.Errorf("%q: got %q, want %q", data, got, want)
		}
	}
}
