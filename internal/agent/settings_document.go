package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// maxNesting bounds the parser's recursion.
const maxNesting = 10000

// document is a settings file with its order, spacing and comments.
type document struct {
	root   hujson.Value
	top    *hujson.Object
	indent string
}

func parseDocument(text []byte) (*document, error) {
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > maxNesting && !json.Valid(text) {
		return nil, errors.New("it is nested too deeply, or is not JSON")
	}
	root, err := hujson.Parse(bytes.Clone(text))
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	top, ok := root.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("it is not a JSON object")
	}
	doc := &document{root: root, top: top, indent: "  "}
	if len(top.Members) > 0 {
		before := top.Members[0].Name.BeforeExtra
		if i := bytes.LastIndexByte(before, '\n'); i >= 0 && isBlank(before[i:]) {
			doc.indent = string(before[i+1:])
		}
	}
	return doc, nil
}

func isBlank(extra hujson.Extra) bool { return len(bytes.TrimSpace(extra)) == 0 }

func (d *document) newline(depth int) hujson.Extra {
	return hujson.Extra("\n" + strings.Repeat(d.indent, depth))
}

// member finds the last of that name, which is the one that a JSON reader keeps.
func member(object *hujson.Object, name string) *hujson.Value {
	for i, m := range slices.Backward(object.Members) {
		if literal, _ := m.Name.Value.(hujson.Literal); literal.String() == name {
			return &object.Members[i].Value
		}
	}
	return nil
}

// ensure gives an object's member, adding it as fallback where it is missing or null.
func (d *document) ensure(object *hujson.Object, depth int, name string, fallback hujson.ValueTrimmed) hujson.ValueTrimmed {
	if value := member(object, name); value != nil {
		if value.Value.Kind() == 'n' { // null
			value.Value = fallback
		}
		return value.Value
	}
	if len(object.Members) == 0 && isBlank(object.AfterExtra) {
		object.AfterExtra = d.newline(depth)
	}
	object.Members = append(object.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: d.newline(depth + 1), Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: fallback},
	})
	return fallback
}

func (d *document) eventList(event string) (*hujson.Array, error) {
	hooks, ok := d.ensure(d.top, 0, "hooks", &hujson.Object{}).(*hujson.Object)
	if !ok {
		return nil, errors.New(`"hooks" is not an object`)
	}
	list, ok := d.ensure(hooks, 1, event, &hujson.Array{}).(*hujson.Array)
	if !ok {
		return nil, fmt.Errorf("hooks.%s is not a list", event)
	}
	return list, nil
}

func (d *document) appendEntry(list *hujson.Array, entry string) {
	const depth = 2
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(entry), strings.Repeat(d.indent, depth+1), d.indent) // we wrote it
	value, _ := hujson.Parse(indented.Bytes())
	value.BeforeExtra = d.newline(depth + 1)
	value.AfterExtra = nil
	if len(list.Elements) == 0 && isBlank(list.AfterExtra) {
		list.AfterExtra = d.newline(depth)
	}
	list.Elements = append(list.Elements, value)
}

// removeEntries drops the entries whose command matches, and a group that held only those.
func removeEntries(list *hujson.Array, match func(command string) bool) (emptied bool) {
	count := len(list.Elements)
	list.Elements = slices.DeleteFunc(list.Elements, func(element hujson.Value) bool {
		entry, ok := element.Value.(*hujson.Object)
		if !ok {
			return false
		}
		for _, name := range []string{"hooks", "command", "bash"} {
			if value := member(entry, name); value != nil {
				switch v := value.Value.(type) {
				case *hujson.Array:
					return removeEntries(v, match)
				case hujson.Literal:
					return match(v.String())
				}
			}
		}
		return false
	})
	return count > 0 && len(list.Elements) == 0
}

// removeEverywhere also drops the lists, and the "hooks", that this leaves empty.
func (d *document) removeEverywhere(match func(command string) bool) {
	emptyList := func(_ string, value hujson.ValueTrimmed) bool {
		list, ok := value.(*hujson.Array)
		if !ok {
			return false
		}
		emptied := removeEntries(list, match)
		return emptied && isBlank(list.AfterExtra) // a comment keeps its list
	}
	dropEmptied(d.top, func(name string, value hujson.ValueTrimmed) bool {
		hooks, ok := value.(*hujson.Object)
		if !ok || name != "hooks" {
			return false
		}
		return dropEmptied(hooks, emptyList)
	})
}

// dropEmptied drops the members that emptied reports, and says whether that left nothing.
func dropEmptied(object *hujson.Object, emptied func(name string, value hujson.ValueTrimmed) bool) bool {
	count := len(object.Members)
	object.Members = slices.DeleteFunc(object.Members, func(m hujson.ObjectMember) bool {
		name, _ := m.Name.Value.(hujson.Literal)
		return emptied(name.String(), m.Value.Value)
	})
	if count == 0 || len(object.Members) > 0 || !isBlank(object.AfterExtra) {
		return false
	}
	object.AfterExtra = nil
	return true
}
