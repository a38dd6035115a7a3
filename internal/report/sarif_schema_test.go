package report

import (
	"bytes"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"devtool/internal/published"
	"devtool/internal/ui"
)

func TestSARIFMatchesThePublishedSchema(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(published.Read(t, published.SARIF)))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("sarif.json", document); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("sarif.json")
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text string) error {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			return err
		}
		return schema.Validate(log)
	}

	findings := []Finding{
		{Rule: "docs", Severity: Error, File: "docs/a b#ü.md", Line: 3, EndLine: 5, Message: "see [x](y)", Hint: "fix it"},
		{Rule: "docs", Severity: Warning, File: `c:d\e.md`, Message: "the whole file"},
		{Rule: "duplicates", Severity: Notice, Commit: strings.Repeat("a", 40), Message: "no file"},
	}
	for name, r := range map[string]Report{"clean": {}, "findings": {Findings: findings}, "incomplete": {Findings: findings, Incomplete: true}} {
		var out strings.Builder
		r.Tool = "devtool test"
		if err := r.Write(ui.NewStream(&out), SARIF); err != nil {
			t.Fatal(err)
		}
		if err := validate(out.String()); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if validate(strings.ReplaceAll(render(t, SARIF, findings...), `"note"`, `"notice"`)) == nil {
		t.Error("the schema accepts a level that SARIF does not have")
	}
}
