package data

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/tailscale/hujson"
	"go.yaml.in/yaml/v3"

	"devtool/checklists/internal/source"
)

// Entry is a key of JSON, YAML or TOML, or a string in a list.
type Entry struct {
	Path   []string // keys from the top; a list adds nothing
	Value  string   // when it is a string
	InList bool     // a member of the list at Path
	At     int
}

// Key is the last of the entry's keys.
func (e Entry) Key() string { return e.Path[len(e.Path)-1] }

// maxDepth keeps a hostile file from exhausting the stack of a parser.
const maxDepth = 1000

// Entries flattens a file in one of the three formats. It marks one that does not parse as broken.
func Entries(f *source.File) []Entry {
	var e entries
	var err error
	switch {
	case nesting(f.Text) > maxDepth:
		err = errors.New("nested too deeply")
	case f.Language.Name == "JSON":
		err = e.jsonDocument(f.Text)
	case f.Language.Name == "YAML":
		err = e.yamlDocuments(f.Text)
	default:
		err = e.tomlDocument(f.Text)
	}
	f.Broken = err != nil
	return e.list
}

// nesting is the greatest depth of brackets, which the parsers recurse on.
func nesting(text string) (deepest int) {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth = max(0, depth-1)
		}
	}
	return deepest
}

type entries struct {
	list  []Entry
	lines []int // offsets, as YAML gives line numbers
}

func below(path []string, key string) []string { return append(slices.Clip(path), key) }

func jsonString(v hujson.Value) string {
	if literal, ok := v.Value.(hujson.Literal); ok && literal.Kind() == '"' {
		return literal.String()
	}
	return ""
}

func (e *entries) jsonDocument(text string) error {
	root, err := hujson.Parse([]byte(text))
	e.json(nil, root)
	return err
}

func (e *entries) json(path []string, v hujson.Value) {
	switch node := v.Value.(type) {
	case *hujson.Object:
		for _, member := range node.Members {
			key := below(path, jsonString(member.Name))
			e.list = append(e.list, Entry{Path: key, Value: jsonString(member.Value), At: member.Name.StartOffset})
			e.json(key, member.Value)
		}
	case *hujson.Array:
		for _, item := range node.Elements {
			if value := jsonString(item); value != "" && path != nil {
				e.list = append(e.list, Entry{Path: path, Value: value, InList: true, At: item.StartOffset})
			}
			e.json(path, item)
		}
	}
}

func (e *entries) yamlDocuments(text string) error {
	for at := range source.Lines(text) {
		e.lines = append(e.lines, at)
	}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		e.yaml(nil, &root)
	}
}

func (e *entries) yaml(path []string, node *yaml.Node) {
	for i, child := range node.Content {
		at := e.lines[max(0, min(child.Line, len(e.lines))-1)]
		switch {
		case node.Kind == yaml.MappingNode && i%2 == 0:
			key, value := below(path, child.Value), node.Content[i+1]
			e.list = append(e.list, Entry{Path: key, Value: value.Value, At: at})
			e.yaml(key, value)
		case node.Kind == yaml.MappingNode:
		case child.Kind == yaml.ScalarNode && path != nil:
			e.list = append(e.list, Entry{Path: path, Value: child.Value, InList: true, At: at})
		default:
			e.yaml(path, child)
		}
	}
}

func (e *entries) tomlDocument(text string) error {
	var parser unstable.Parser
	var table []string
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			e.toml(table, node)
		} else {
			table = e.tomlKey(nil, node)
		}
	}
	return parser.Error()
}

func (e *entries) tomlKey(path []string, node *unstable.Node) []string {
	for parts := node.Key(); parts.Next(); {
		path = below(path, string(parts.Node().Data))
		e.list = append(e.list, Entry{Path: path, At: int(parts.Node().Raw.Offset)})
	}
	return path
}

func (e *entries) toml(path []string, node *unstable.Node) {
	switch node.Kind {
	case unstable.KeyValue:
		path = e.tomlKey(path, node)
		if value := node.Value(); value.Kind == unstable.String {
			e.list[len(e.list)-1].Value = string(value.Data)
		} else {
			e.toml(path, value)
		}
	case unstable.String:
		e.list = append(e.list, Entry{Path: path, Value: string(node.Data), InList: true, At: int(node.Raw.Offset)})
	case unstable.Array, unstable.InlineTable:
		for children := node.Children(); children.Next(); {
			e.toml(path, children.Node())
		}
	}
}
