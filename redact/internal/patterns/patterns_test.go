package patterns

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"devtool/internal/errs"
	"devtool/internal/textfile"
	"devtool/redact/internal/match"
)

func TestMistakesNameLineAndAliasButNeverThePattern(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": \"x\",\n\"badge\": \"[hush\"}":        `f:3: pattern "badge": missing closing ] | try a pattern`,
		"{\"a\": \"hush\",\n\"a\": \"y\"}":               `f:2: pattern "a": line 1 has this alias already`,
		`{"a": "(hush)*"}`:                               `f:1: pattern "a": it matches the empty string`,
		`{"a": ""}`:                                      `f:1: pattern "a": it is empty`,
		`{"a": "\bhush\b"}`:                              `f:1: pattern "a": "\b" is a backspace`,
		`{"a": "hush\d"}`:                                `f:1: pattern "a": a backslash is not followed by a JSON escape | JSON needs`,
		`{"a": "(?<=pw=)hush"}`:                          `f:1: pattern "a": lookahead and lookbehind are not supported | match the context`,
		`{"a": "hush(?!x)"}`:                             `f:1: pattern "a": lookahead and lookbehind are not supported | use \b`,
		`{"a": "(hush)\\1"}`:                             `f:1: pattern "a": backreferences`,
		"{\"a\": \"x\"\n\"b\": \"hush\"}":                `f:2: pattern "b": not valid JSON at column 1`,
		"{\"a\": {\n\"literal\": hush}}":                 `f:2: pattern "a": not valid JSON`,
		`{"a": "hush"`:                                   `f:1: pattern "a": the file ends too soon`,
		`{“a”: “hush”}`:                                  `f:1: not valid JSON | write plain "`,
		`["hush"]`:                                       `f:1: the file must hold one JSON object`,
		`{"a": ["hush"]}`:                                `f:1: pattern "a": its value must be`,
		`{"a": {"literal": "hush", "ignorecase":1}}`:     `f:1: pattern "a": unknown option "ignorecase" | did you mean "ignore_case"?`,
		`{"a": {"literal": "hush", "action": "x"}}`:      `f:1: pattern "a": unknown action "x"`,
		`{"a": {"literal": "hush", "pattern": "x"}}`:     `f:1: pattern "a": it has more than one`,
		`{"a\"]": "hush"}`:                               `f:1: pattern "a\"]": the alias cannot stand`,
		"```json\n{}\n```":                               "f:1: not valid JSON | delete the ```",
		"{" + strings.Repeat(`"a":"hush",`, 10001) + "}": `f has more than the limit of 10000 patterns`,
		strings.Repeat("[", 20000):                       `f:1: nested too deeply`,
	} {
		_, err := parse([]byte(text), "f")
		if err == nil {
			t.Errorf("%.40s was accepted", text)
		} else if got := err.Error() + " | " + errs.Hint(err); !strings.HasPrefix(got, want) || strings.Contains(got, "hush") {
			t.Errorf("%.40s gave %s", text, got)
		}
	}
}

func TestAPatternMatchesHoweverItsAccentsAreStored(t *testing.T) {
	composed, apart := "Jos\u00e9 N\u00fa\u00f1ez", "Jose\u0301 Nu\u0301n\u0303ez"
	forms := []string{composed, apart, "Jose\u0301 N\u00fan\u0303ez"}
	text := []byte(strings.Join(forms, ", ") + ", Josu Nunez")
	for _, entry := range []Entry{
		{Literal: composed}, {Literal: apart}, {Pattern: composed}, {Pattern: apart},
		{Literal: strings.ToUpper(composed), IgnoreCase: true},
		{Pattern: "(?i)" + strings.ToUpper(apart)},
		{Pattern: "\\bJos[e\u00e9]\\s+N[u\u00fa](?:n|\u00f1)ez\\b"},
		{Pattern: "(?:^|, )(?P<secret>Jos\u00e9+[\\n ]N[a-z\u00e0-\u00ff]+)"},
	} {
		rule, err := entry.Rule("name")
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, found := range match.NewSet([]*match.Rule{rule}).NewScanner().Find("", text) {
			got = append(got, string(text[found.Start:found.End]))
		}
		if !slices.Equal(got, forms) {
			t.Errorf("%+q matches %+q", entry.Literal+entry.Pattern, got)
		}
	}
}

func TestPathsLimitARule(t *testing.T) {
	f, err := parse([]byte(`{"a": {"Literal": "x", "paths": "docs/"}, "b": {"literal": "x", "paths": ["!go.sum",]},}`), "f")
	if err != nil {
		t.Fatal(err)
	}
	if a, b := f.rules[0].Applies, f.rules[1].Applies; !a("docs/x") || a("src/x") || !b("src/x") || b("sub/go.sum") {
		t.Fatal("a rule applies to the wrong files")
	}
}

func TestAddKeepsCommentsAndEncoding(t *testing.T) {
	form := textfile.Form{Encoding: textfile.UTF16LE, Mark: true, CRLF: true}
	for before, want := range map[string]string{
		"// mine":                       "// mine\n{\n  \"new\": \"a\\\\d<\"\n}\n",
		"{}":                            "{\n  \"new\": \"a\\\\d<\"\n}",
		"{\n  \"a\": \"x\" // why\n}\n": "{\n  \"a\": \"x\", // why\n  \"new\": \"a\\\\d<\"\n}\n",
		"{\n  \"a\": \"x\",\n}\n":       "{\n  \"a\": \"x\",\n  \"new\": \"a\\\\d<\"\n}\n",
	} {
		path := filepath.Join(t.TempDir(), "patterns.json")
		if err := os.WriteFile(path, form.Encode([]byte("\n"+before)), 0o600); err != nil {
			t.Fatal(err)
		}
		err := Add(path, "f", "new", Entry{Pattern: `a\d<`})
		if got, _ := os.ReadFile(path); err != nil || string(got) != string(form.Encode([]byte("\n"+want))) {
			text, _ := textfile.Decode(got)
			t.Errorf("%q became %q, %v", before, text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(Template)
	f.Add(`{"a": {"pattern": "(?i)x\\d+\n", "paths": ["!a"], "action": "warn"}, "b": "\Q"}`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parse([]byte(text), "f"); err != nil && (!strings.HasPrefix(err.Error(), "f:") || errs.Hint(err) == "") {
			t.Fatalf("%q gave an error with no place or no hint: %v", text, err)
		}
	})
}
