package rewrite

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/tailscale/hujson"

	"devtool/redact/internal/content"
	"devtool/redact/internal/match"
)

// parseJSON takes JSON, JSON Lines, and JSON with comments and trailing commas.
func parseJSON(text []byte) (outline, error) {
	var lexer jsonLexer
	bare := lexer.bareIn(text, match.Span{End: len(text)})
	if lexer.deepest > maxJSONDepth {
		return outline{}, errors.New("nested too deeply")
	}
	err := validJSON(bytes.NewReader(text))
	if err != nil {
		_, err = hujson.Parse(append(text[:len(text):len(text)], '\n'))
	}
	return outline{bare: bare}, err
}

// maxJSONDepth is encoding/json's limit, which hujson lacks.
const maxJSONDepth = 10000

// validJSON checks any number of values, holding one token at a time.
func validJSON(r io.Reader) error {
	decoder := json.NewDecoder(&shortStrings{source: r})
	decoder.UseNumber()
	for depth := 0; ; {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && depth == 0:
			return nil
		case err != nil:
			return err
		case token == json.Delim('{') || token == json.Delim('['):
			depth++
		case token == json.Delim('}') || token == json.Delim(']'):
			depth--
		}
	}
}

// shortStrings drops the middle of each long string, which has no bearing on
// validity and which the decoder would hold whole.
type shortStrings struct {
	source          io.Reader
	inside, escaped bool
	plain           int // bytes since the quote or the last backslash
}

func (s *shortStrings) Read(p []byte) (kept int, err error) {
	for kept == 0 && err == nil && len(p) > 0 {
		var n int
		n, err = s.source.Read(p)
		for _, b := range p[:n] {
			s.plain++
			switch {
			case s.escaped:
				s.escaped = false
			case b == '"':
				s.inside, s.plain = !s.inside, 0
			case b == '\\':
				s.escaped, s.plain = s.inside, 0
			case s.inside && s.plain > len("u0000") && b >= ' ':
				continue
			}
			p[kept] = b
			kept++
		}
	}
	return kept, err
}

// jsonLexer follows strings and comments from one part of a text to the next.
type jsonLexer struct {
	closer         string // what ends the string or comment that we are in
	skip           bool   // the next byte is the second of a pair
	depth, deepest int
}

func (l *jsonLexer) inString() bool { return l.closer == `"` }

// step takes the first byte of rest, and reports whether it is outside strings and comments.
func (l *jsonLexer) step(rest []byte) bool {
	switch b := rest[0]; {
	case l.skip:
		l.skip = false
	case l.inString() && b == '\\':
		l.skip = true
	case l.closer != "":
		if b == l.closer[0] && bytes.HasPrefix(rest, []byte(l.closer)) {
			l.closer, l.skip = "", len(l.closer) == 2
		}
	case b == '"':
		l.closer = `"`
	case bytes.HasPrefix(rest, []byte("//")):
		l.closer = "\n"
	case bytes.HasPrefix(rest, []byte("/*")):
		l.closer, l.skip = "*/", true
	default:
		return true
	}
	return false
}

// bareIn lists the numbers and keywords in a part of data.
func (l *jsonLexer) bareIn(data []byte, part match.Span) (bare []match.Span) {
	for at := part.Start; at < part.End; at++ {
		if !l.step(data[at:]) {
			continue
		}
		switch b := data[at]; {
		case b == '{' || b == '[':
			l.depth++
			l.deepest = max(l.deepest, l.depth)
		case b == '}' || b == ']':
			l.depth--
		case b <= ' ' || b == ',' || b == ':' || b >= 0x80:
		case len(bare) > 0 && bare[len(bare)-1].End == at:
			bare[len(bare)-1].End++
		default:
			bare = append(bare, match.Span{Start: at, End: at + 1})
		}
	}
	return bare
}

// largeJSON redacts a file too large to parse whole, then checks the result.
func (j Job) largeJSON(text content.Text, size int64) (*Spool, error) {
	f := formatOf(jsonFile)
	var lexer jsonLexer
	out, err := j.stream(text, size, func(w match.Window, edits []edit) ([]edit, error) {
		return f.quoted(w.Data, lexer.bareIn(w.Data, w.Part), wholeEscapes(w.Data, w.Part, trimmed(w.Data, edits))), nil
	})
	if err != nil || isJSON(out.Reader()) {
		return out, err
	}
	out.Close()
	original, _, err := j.Open()
	if err != nil {
		return nil, err
	}
	if isJSON(original) {
		return nil, f.breaks()
	}
	if text, size, err = j.text(); err != nil {
		return nil, err
	}
	return j.stream(text, size, nil)
}

func isJSON(r io.Reader) bool {
	text, err := content.Open(r, new([content.HeadSize]byte))
	if err != nil {
		return false
	}
	return validJSON(withoutByteOrderMark(text)) == nil
}
