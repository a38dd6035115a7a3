package textfile

import (
	"bytes"
	"io"
	"os"
	"unicode/utf8"

	"devtool/internal/errs"
)

// MaxSize is the limit on a file that people type.
const MaxSize = 16 << 20

// Form is how a file was saved, so that an edit can save it the same way.
type Form struct {
	Encoding Encoding
	Mark     bool // starts with a byte order mark
	CodePage bool // not UTF-8, so read as Windows-1252
	CRLF     bool
}

// Read returns the file's text as Decode does. A missing file's error matches
// fs.ErrNotExist.
func Read(path string) ([]byte, Form, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, Form{}, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	if err != nil {
		return nil, Form{}, err
	}
	if len(data) > MaxSize {
		return nil, Form{}, errs.Errorf("%s is larger than the limit of %d MiB", path, MaxSize>>20).
			WithHint("check that it is the file you meant")
	}
	text, form := Decode(data)
	return text, form, nil
}

// Decode returns data as UTF-8 with LF line ends and no byte order mark.
func Decode(data []byte) ([]byte, Form) {
	form := Form{Encoding: Detect(data)}
	if form.Encoding != Bytes {
		data = form.Encoding.decode(data)
	}
	data, form.Mark = bytes.CutPrefix(data, []byte(mark))
	form.CodePage = !utf8.Valid(data)
	if form.CodePage {
		data = fromCodePage(data)
	}
	form.CRLF = bytes.Contains(data, []byte("\r\n"))
	if form.CRLF {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	} else if bytes.IndexByte(data, '\n') < 0 { // as classic Mac OS saved it
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	return data, form
}

// Encode is the reverse of Decode. Text that the code page cannot hold stays UTF-8.
func (f Form) Encode(text []byte) []byte {
	if f.CRLF {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	if f.CodePage {
		if encoded, ok := toCodePage(text); ok {
			text = encoded
		}
	}
	if f.Mark {
		text = append([]byte(mark), text...)
	}
	return f.Encoding.Encode(text)
}
