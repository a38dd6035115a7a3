package rewrite

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"sync"
	"unicode/utf8"

	"devtool/redact/internal/match"
)

// countXML fails on a file that is not well-formed. It counts as faults the
// placeholders in places that encoding/xml does not check.
func countXML(r *bufio.Reader) (keyCount, error) {
	source := &xmlSource{text: r, entities: map[string]string{}}
	source.skipVersion()
	decoder := xml.NewDecoder(source)
	decoder.Entity = source.entities
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	var counts keyCount
	for depth := 0; ; {
		token, err := decoder.Token()
		switch {
		case source.err != nil:
			return keyCount{}, source.err
		case errors.Is(err, io.EOF):
			return counts, nil
		case err != nil:
			return keyCount{}, errMalformed
		}
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
		counts.faults += bytes.Count(forbiddenText(token, depth), []byte(match.PlaceholderStart))
	}
}

// xmlLiteral finds a quoted string in a document type, and as its group a
// public identifier, in which no bracket may stand.
var xmlLiteral = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(PUBLIC\s+(?:"[^"]*"|'[^']*'))|"[^"]*"|'[^']*'`)
})

// forbiddenText is the text of a token in which a placeholder may not stand.
func forbiddenText(token xml.Token, depth int) []byte {
	switch token := token.(type) {
	case xml.CharData:
		if depth == 0 {
			return token
		}
	case xml.ProcInst:
		if token.Target == "xml" {
			return token.Inst
		}
	case xml.Directive:
		return xmlLiteral().ReplaceAll(token, []byte("$1"))
	}
	return nil
}

// maxEntityName is far longer than any entity's name in use.
const maxEntityName = 256

// xmlSource lets encoding/xml read what it would refuse though it is well-formed:
// text in any code page, and entities that a document type declares.
type xmlSource struct {
	text     *bufio.Reader
	entities map[string]string // every name that the text has referred to so far
	entity   []byte            // the reference being read, from its ampersand
	err      error             // from reading, which is no fault of the XML
}

// skipVersion passes over the declaration of XML 1.1, as only 1.0 is supported.
func (s *xmlSource) skipVersion() {
	head, _ := s.text.Peek(s.text.Size()) // a short file is no error, and a failing reader fails again
	declaration, _, closed := bytes.Cut(head, []byte("?>"))
	if closed && bytes.HasPrefix(declaration, []byte("<?xml ")) && bytes.Contains(declaration, []byte("1.1")) {
		_, _ = s.text.Discard(len(declaration) + len("?>"))
	}
}

func (s *xmlSource) Read(p []byte) (int, error) {
	n, err := s.text.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		s.err = err
	}
	for i := range n {
		if p[i] >= utf8.RuneSelf {
			p[i] = 'x'
		}
		s.noteEntity(p[i])
	}
	return n, err
}

func (s *xmlSource) noteEntity(b byte) {
	switch {
	case b == '&':
		s.entity = append(s.entity[:0], b)
	case len(s.entity) == 0:
	case b == ';':
		s.entities[string(s.entity[1:])] = ""
		s.entity = s.entity[:0]
	case len(s.entity) < maxEntityName:
		s.entity = append(s.entity, b)
	}
}
