package config

import (
	"encoding/json"
	"reflect"
	"strings"
)

// durationPattern is the syntax of Duration.
const durationPattern = `^\+?(0|(([0-9]+\.?[0-9]*|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$`

// Schema is a JSON Schema (draft 7, which editors know best) of a part of the settings.
type Schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        string             `json:"type"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Default     json.RawMessage    `json:"default,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitempty"`
	Entries     map[string]*Schema `json:"patternProperties,omitempty"`
	Others      json.RawMessage    `json:"additionalProperties,omitempty"` // false, or Rest
	Rest        *Schema            `json:"-"`
}

// NewSchema describes a whole configuration file.
func NewSchema() *Schema {
	s := topField().schema(reflect.ValueOf(Defaults()))
	s.Dialect, s.Title = "http://json-schema.org/draft-07/schema#", "devtool configuration"
	return s
}

// schema describes f, whose default is fallback.
func (f field) schema(fallback reflect.Value) *Schema {
	s := &Schema{Type: f.jsonType()}
	switch {
	case f.isStruct():
		s.Properties, s.Others = map[string]*Schema{}, json.RawMessage("false")
		for i, member := range f.members() {
			if member.rest {
				s.Rest = member.element().schema(reflect.Zero(member.typ.Elem()))
				s.Rest.Description = member.description()
				s.Others, _ = json.Marshal(s.Rest) // it is plain data
				continue
			}
			property := member.schema(fallback.Field(i))
			property.Description = member.description()
			s.Properties[member.name()] = property
		}
		return s
	case f.isMap():
		s.Entries = map[string]*Schema{".*": f.element().schema(reflect.Zero(f.typ.Elem()))}
	case f.isList():
		s.Items = f.element().schema(reflect.Zero(f.typ.Elem()))
	case f.typ == reflect.TypeFor[Duration]():
		s.Pattern = durationPattern
	default:
		s.Enum = f.enum
	}
	if !fallback.IsZero() {
		s.Default, _ = json.Marshal(fallback.Interface()) // settings are plain data
	}
	return s
}

func (f field) jsonType() string {
	switch kind := f.typ.Kind(); {
	case f.isTable():
		return "object"
	case f.isList():
		return "array"
	case f.isText() || kind == reflect.String:
		return "string"
	case kind == reflect.Bool:
		return "boolean"
	}
	return "integer"
}

// description is f's doc, and what its other tags mean to a reader.
func (f field) description() string {
	sentences := []string{f.doc}
	if f.env != "" {
		sentences = append(sentences, "Also read from "+f.env+".")
	}
	if f.command {
		sentences = append(sentences, "Needs trust.")
	}
	if f.personal {
		sentences = append(sentences, "Not for the team's file.")
	}
	return strings.Join(sentences, " ")
}
