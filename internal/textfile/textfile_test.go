package textfile

import "testing"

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
