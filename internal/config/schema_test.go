package config

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

func asJSON[T any](t *testing.T, value T) any {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func TestTheSchemaAndTheLoaderAgree(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", asJSON(t, NewSchema())); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("schema.json") // checks it against its dialect
	if err != nil {
		t.Fatal(err)
	}
	var defaults strings.Builder
	topField().walk(reflect.ValueOf(Defaults()), func(f field, value reflect.Value) {
		if f.enum == nil || !value.IsZero() {
			defaults.WriteString(f.key + " = " + f.format(value) + "\n")
		}
	})
	for text, valid := range map[string]bool{
		defaults.String():                            true,
		`release.severity.ci = "off"`:                true,
		`release.severity.ci = "fatal"`:              false,
		`release.timeout = "1h30m"`:                  true,
		`release.timeout = "soon"`:                   false,
		`release.timeout = 30`:                       false,
		`release.command = [{id = "a", run = "b"}]`:  true,
		`release.command = [{id = "a", exec = "b"}]`: false,
		`checklist.removal.mine.paths = ["docs/"]`:   true,
		`checklist.removal.mine.path = ["docs/"]`:    false,
		`hooks.skip = ["pre-push"]`:                  true,
		`hooks.skip = ["pre-pull"]`:                  false,
		`redact.builtin = "yes"`:                     false,
		`relay.telegram.allowed_chats = [-100]`:      true,
		`agent.aider = {start = ["{prompt}"]}`:       true,
		`agent.aider.strat = ["{prompt}"]`:           false,
		`agent.defualt = "codex"`:                    false,
		`redcat.builtin = true`:                      false,
	} {
		var document map[string]any
		if err := toml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(asJSON(t, document)); (err == nil) != valid {
			t.Errorf("%s: the schema says %v", text, err)
		}
		if _, err := parseLayer([]byte(text), strconv.Itoa); (err == nil) != valid {
			t.Errorf("%s: the loader says %v", text, err)
		}
	}
}
