package config

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// field is a place in the tree of settings, with what its tags say.
type field struct {
	key      string // dotted, from the top
	typ      reflect.Type
	doc, env string
	enum     []string

	command, personal, secret bool
	rest                      bool // a map of the keys that the other members of its table leave; it has that table's key
}

func topField() field { return field{typ: reflect.TypeFor[Settings]()} }

// isText reports whether the type parses itself from a string.
func (f field) isText() bool {
	return reflect.PointerTo(f.typ).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func (f field) isStruct() bool { return f.typ.Kind() == reflect.Struct && !f.isText() }
func (f field) isMap() bool    { return f.typ.Kind() == reflect.Map }
func (f field) isList() bool   { return f.typ.Kind() == reflect.Slice && !f.isText() }
func (f field) isTable() bool  { return f.isStruct() || f.isMap() }

func (f field) name() string { return f.key[strings.LastIndexByte(f.key, '.')+1:] }

func (f field) below(name string, typ reflect.Type) field {
	f.key, f.typ = strings.TrimPrefix(f.key+"."+name, "."), typ
	return f
}

// element is a list's items.
func (f field) element() field {
	f.typ = f.typ.Elem()
	return f
}

// entry is a map's value under name.
func (f field) entry(name string) field { return f.below(name, f.typ.Elem()) }

// isPlainName takes what can also be a word on the command line.
func isPlainName(name string) bool {
	return name != "" && name[0] != '-' && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") == ""
}

// members are a struct's fields, in order.
func (f field) members() []field {
	members := make([]field, f.typ.NumField())
	for i := range members {
		member := f.typ.Field(i)
		name, _, _ := strings.Cut(member.Tag.Get("toml"), ",")
		m := f.below(name, member.Type)
		m.rest = name == "-"
		if m.rest {
			m.key = f.key
		}
		m.doc, m.env, m.enum = member.Tag.Get("doc"), member.Tag.Get("env"), nil
		if enum := member.Tag.Get("enum"); enum != "" {
			m.enum = strings.Split(enum, ",")
		}
		is := member.Tag.Get("is")
		m.command = m.command || is == "command"
		m.secret = m.secret || is == "secret"
		m.personal = m.personal || m.secret || is == "personal"
		members[i] = m
	}
	return members
}

// child finds the key called name in a table.
func (f field) child(name string) (field, bool) {
	if f.isMap() {
		return f.entry(name), true
	}
	if f.isStruct() {
		for _, member := range f.members() {
			if member.rest && isPlainName(name) { // it comes last
				return member.entry(name), true
			}
			if member.name() == name {
				return member, true
			}
		}
	}
	return field{}, false
}

// walk visits every value below f that is not itself a table.
func (f field) walk(value reflect.Value, visit func(field, reflect.Value)) {
	switch {
	case f.isStruct():
		for i, member := range f.members() {
			member.walk(value.Field(i), visit)
		}
	case f.isMap() && value.Len() > 0:
		names := value.MapKeys()
		slices.SortFunc(names, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, name := range names {
			f.entry(name.String()).walk(value.MapIndex(name), visit)
		}
	case !f.rest:
		visit(f, value)
	}
}

// wanted describes the values that f takes.
func (f field) wanted() string {
	switch kind := f.typ.Kind(); {
	case f.isTable():
		return "a table"
	case f.isList() && f.element().isTable():
		return fmt.Sprintf("a list of tables, each starting [[%s]]", f.key)
	case f.isList():
		return "a list in [brackets], each item " + f.element().wanted()
	case f.enum != nil:
		return `one of "` + strings.Join(f.enum, `", "`) + `"`
	case f.isText() || kind == reflect.String:
		return "a string in quotes"
	case kind == reflect.Bool:
		return "true or false"
	}
	return "a whole number"
}

// checkText validates a string against f's enum or its own parser.
func (f field) checkText(text string) error {
	if parser, ok := reflect.TypeAssert[encoding.TextUnmarshaler](reflect.New(f.typ)); ok {
		return parser.UnmarshalText([]byte(text))
	}
	if f.typ.Kind() != reflect.String || f.enum != nil && !slices.Contains(f.enum, text) {
		return fmt.Errorf("must be %s", f.wanted())
	}
	return nil
}
