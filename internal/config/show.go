package config

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"strings"
)

// Setting is one effective value and where it came from.
type Setting struct {
	Key    string `json:"key"`
	Value  string `json:"value"`  // as TOML
	Origin string `json:"origin"` // "default", "file:line" or a variable's name
}

// List gives every effective setting, with secrets hidden.
func (c *Config) List() []Setting {
	var settings []Setting
	topField().walk(reflect.ValueOf(c.Settings), func(f field, value reflect.Value) {
		settings = append(settings, Setting{f.key, f.format(value), c.Origin(f.key)})
	})
	return settings
}

// Origin says where the value of a dotted key came from.
func (c *Config) Origin(key string) string { return cmp.Or(c.origins[key], "default") }

// format writes a value as TOML on one line.
func (f field) format(value reflect.Value) string {
	var parts []string
	switch {
	case f.isTable():
		f.walk(value, func(member field, value reflect.Value) {
			if !value.IsZero() && !member.isMap() {
				parts = append(parts, strings.TrimPrefix(member.key, f.key+".")+" = "+member.format(value))
			}
		})
		return "{" + strings.Join(parts, ", ") + "}"
	case f.isList():
		for _, item := range value.Seq2() {
			parts = append(parts, f.element().format(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case f.secret && !value.IsZero():
		return `"(hidden)"`
	case f.typ.Kind() == reflect.String:
		return quote(value.String())
	}
	if marshaler, ok := reflect.TypeAssert[encoding.TextMarshaler](value); ok {
		text, _ := marshaler.MarshalText()
		return quote(string(text))
	}
	return fmt.Sprint(value)
}
