package rewrite

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"devtool/redact/internal/match"
)

// yamlQuotes avoids double quotes where they would give a backslash a meaning.
func yamlQuotes(scalar []byte) quoting {
	if bytes.ContainsAny(scalar, `"\`) {
		return quoting{'\'', "'"}
	}
	return quoting{'"', `\`}
}

// parseYAML counts the nodes as shape.
func parseYAML(text []byte) (o outline, err error) {
	keys := yamlKeys{mappings: map[*yaml.Node]map[string]bool{}}
	var plain []*yaml.Node
	var visit func(*yaml.Node)
	visit = func(node *yaml.Node) {
		o.shape++
		if node.Kind == yaml.MappingNode {
			keys.keysOf(node)
		}
		if defiesItsTag(node) {
			o.faults++
		}
		if node.Kind == yaml.ScalarNode && node.Style&^yaml.TaggedStyle == 0 && node.Value != "" {
			plain = append(plain, node)
		}
		for _, child := range node.Content {
			visit(child)
		}
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return o, err
		}
		visit(&document)
	}
	o.repeats = keys.repeats
	cursor := yamlCursor{text: text, line: 1, column: 1}
	for _, node := range plain {
		if span, ok := plainScalar(text, cursor.seek(node.Line, node.Column), node.Value); ok {
			o.bare = append(o.bare, span)
		}
	}
	return o, nil
}

// defiesItsTag finds a scalar such as !!int "text".
func defiesItsTag(node *yaml.Node) bool {
	if node.Kind != yaml.ScalarNode || node.Style&yaml.TaggedStyle == 0 {
		return false
	}
	var value any
	return node.Decode(&value) != nil
}

// yamlCursor turns the parser's ascending positions into byte offsets.
type yamlCursor struct {
	text             []byte
	at, line, column int
}

func (c *yamlCursor) seek(line, column int) int {
	for c.at < len(c.text) && (c.line < line || c.line == line && c.column < column) {
		r, size := utf8.DecodeRune(c.text[c.at:])
		c.at += size
		c.column++
		if slices.Contains([]rune{'\n', '\u0085', '\u2028', '\u2029'}, r) || r == '\r' && !bytes.HasPrefix(c.text[c.at:], []byte("\n")) {
			c.line, c.column = c.line+1, 1
		}
	}
	return c.at
}

// plainScalar finds the source of a scalar whose node starts at at: past its
// anchor and tag, and over as many lines as it was folded from.
func plainScalar(text []byte, at int, value string) (match.Span, bool) {
	skip := func(blank bool) {
		for at < len(text) && (text[at] <= ' ') == blank {
			at++
		}
	}
	for at < len(text) && (text[at] == '&' || text[at] == '!') {
		skip(false)
		skip(true)
	}
	start := at
	for word := range bytes.FieldsFuncSeq([]byte(value), func(r rune) bool { return r <= ' ' }) {
		skip(true)
		if !bytes.HasPrefix(text[at:], word) {
			return match.Span{}, false
		}
		at += len(word)
	}
	return match.Span{Start: start, End: at}, true
}
