package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/ui"
)

func render(t *testing.T, format Format, findings ...Finding) string {
	t.Helper()
	var out strings.Builder
	if err := (Report{Tool: "devtool test", Findings: findings}).Write(ui.NewStream(&out), format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestNoFindingsIsAnEmptyList(t *testing.T) {
	if got := render(t, JSON); got != "{\n  \"version\": 1,\n  \"findings\": []\n}\n" {
		t.Fatalf("got %q", got)
	}
}

func TestTextIsSortedAndSaysEachHintOnce(t *testing.T) {
	got := render(t, Text,
		Finding{Rule: "docs", Severity: Warning, File: "b.md", Line: 2, Message: "second", Hint: "fix it"},
		Finding{Rule: "docs", Severity: Error, File: "a\n.md", Line: 9, Message: "first", Hint: "fix it"})
	if want := "a\\n.md:9: error: first [docs]\n  hint: fix it\nb.md:2: warning: second [docs]\n"; got != want {
		t.Fatalf("got %q", got)
	}
}

func TestGitHubOutputKeepsTextAsText(t *testing.T) {
	summary := filepath.Join(t.TempDir(), "summary")
	t.Setenv("GITHUB_STEP_SUMMARY", summary)
	got := render(t, GitHub, Finding{Rule: "scope", Severity: Error, File: "a,b:c", Line: 3, Message: "100%\n::add-mask::x | <b>", Hint: "h"})
	if want := "::error file=a%2Cb%3Ac,line=3,endLine=3,title=scope::100%25\\n::add-mask::x | <b>%0Ahint: h\n"; got != want {
		t.Errorf("got %q", got)
	}
	if data, _ := os.ReadFile(summary); !strings.Contains(string(data), `x \| \<b\> | h |`) {
		t.Errorf("summary is %q", data)
	}
}

func TestSARIFEncodesPathsAndLevels(t *testing.T) {
	got := render(t, SARIF, Finding{Rule: "r", Severity: Notice, File: "a b#.md", Message: "m"})
	for _, want := range []string{`"uri": "a%20b%23.md"`, `"level": "note"`} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
}

func TestFailOn(t *testing.T) {
	warning, failure := []Finding{{Severity: Warning}}, []Finding{{Severity: Error}}
	if FailOnError.Fails(warning) || !FailOnError.Fails(failure) || !FailOnWarning.Fails(warning) || FailOnNever.Fails(failure) {
		t.Fatal("a threshold is off")
	}
}
