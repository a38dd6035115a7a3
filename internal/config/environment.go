package config

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
)

// variables are the names that set f, the stronger one last.
func (f field) variables() []string {
	names := []string{"DEVTOOL_" + strings.ToUpper(strings.ReplaceAll(f.key, ".", "_"))}
	if f.env != "" {
		return []string{f.env, names[0]}
	}
	return names
}

// environmentLayers reads a layer from each variable that is set. Other
// DEVTOOL_* names are no error: worktrees export their port and branch so.
func environmentLayers() (layers []*layer, err error) {
	topField().walk(reflect.ValueOf(Settings{}), func(f field, _ reflect.Value) {
		for _, name := range f.variables() {
			if value := os.Getenv(name); value != "" && err == nil {
				var l *layer
				l, err = parseLayer([]byte(f.key+" = "+f.literal(value)), func(int) string { return name })
				layers = append(layers, l)
			}
		}
	})
	return layers, err
}

// literal turns a variable's value into TOML. A list may be written as in
// TOML, or with commas; a list of commands is not split.
func (f field) literal(value string) string {
	switch kind := f.typ.Kind(); {
	case f.isList() && !strings.HasPrefix(value, "["):
		items := []string{value}
		if !f.command {
			items = strings.Split(value, ",")
		}
		for i, item := range items {
			items[i] = f.element().literal(strings.TrimSpace(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case kind == reflect.Bool && (value == "1" || strings.EqualFold(value, "true")):
		return "true"
	case kind == reflect.Bool && (value == "0" || strings.EqualFold(value, "false")):
		return "false"
	case f.isList() || f.isMap() || f.takesAsNumber(value):
		return strings.ReplaceAll(value, "\n", " ")
	}
	return quote(value)
}

func (f field) takesAsNumber(value string) bool {
	return !f.isText() && f.typ.Kind() != reflect.String && strings.Trim(value, "-0123456789") == ""
}

// quote writes a string as JSON does, which TOML reads too but for a bare DEL.
func quote(text string) string {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(text) // a string always encodes
	return strings.ReplaceAll(strings.TrimSpace(b.String()), "\x7f", `\u007f`)
}
