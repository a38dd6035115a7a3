package report

import (
	"encoding/json"
	"encoding/xml"
	"html"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"devtool/internal/ui"
)

func write(t *testing.T, format Format, r Report) string {
	t.Helper()
	var out strings.Builder
	r.Tool = "devtool test"
	if err := r.Write(ui.NewStream(&out), format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func parseJUnit(t *testing.T, r Report) junitSuite {
	t.Helper()
	var suites junitSuites
	if err := xml.Unmarshal([]byte(write(t, JUnit, r)), &suites); err != nil {
		t.Fatal(err)
	}
	return suites.Suite
}

func TestJUnitFailsWhatFailsTheCommand(t *testing.T) {
	findings := []Finding{{Rule: "a", Severity: Error}, {Rule: "b", Severity: Warning}, {Rule: "b", Severity: Notice}}
	for threshold, want := range map[FailOn]int{"": 1, FailOnWarning: 2, FailOnNever: 0} {
		if suite := parseJUnit(t, Report{Findings: findings, FailOn: threshold}); suite.Failures != want || suite.Tests != 3 {
			t.Errorf("%q: %+v", threshold, suite.junitCounts)
		}
	}
	gates := []Gate{{ID: "a"}, {ID: "c", Skipped: true}, {ID: "d", NotChecked: true}, {ID: "e"}}
	suite := parseJUnit(t, Report{Findings: findings[:1], Gates: gates, Incomplete: true})
	if want := (junitCounts{"devtool test", 4, 1, 1}); suite.junitCounts != want || suite.Skipped != 1 {
		t.Errorf("got %+v", suite)
	}
	if suite := parseJUnit(t, Report{}); suite.Tests != 1 || suite.Failures+suite.Errors != 0 {
		t.Errorf("a clean run is %+v", suite)
	}
}

func TestJUnitKeepsTextAsText(t *testing.T) {
	f := Finding{Rule: "r", Severity: Error, File: "a\x1b\xff.go", Message: `]]></failure> & "x"` + "\x00"}
	suite := parseJUnit(t, Report{Findings: []Finding{f, f}})
	if got := suite.Cases[0].Failure.Message; got != `]]></failure> & "x"\x00` {
		t.Errorf("got %q", got)
	}
	if suite.Cases[0].Name == suite.Cases[1].Name {
		t.Error("two cases share a name")
	}
	if got := render(t, JUnit, Finding{Severity: Notice, Hint: "[[ATTACHMENT|.env]]"}); strings.Contains(got, "[[ATTACHMENT|") {
		t.Errorf("a hint attaches a file: %s", got)
	}
}

func TestNoFormatShowsAnIncompleteRunAsClean(t *testing.T) {
	for _, format := range []Format{SARIF, GitLab, JUnit, MarkdownFormat} {
		if write(t, format, Report{Incomplete: true}) == write(t, format, Report{}) {
			t.Errorf("%s does", format)
		}
	}
}

func TestNoFormatPassesOnALoggingCommand(t *testing.T) {
	for _, format := range []Format{Text, SARIF, GitHub, GitLab, JUnit, MarkdownFormat} {
		t.Setenv("GITHUB_STEP_SUMMARY", "")
		if got := render(t, format, Finding{Severity: Error, Message: "a ##vso[task.complete]"}); strings.Contains(got, "##vso[") {
			t.Errorf("%s: %s", format, got)
		}
	}
}

func TestCodeQualityHasWhatGitLabRequires(t *testing.T) {
	if got := render(t, GitLab); got != "[]\n" {
		t.Errorf("a clean run is %q", got)
	}
	var issues []codeQualityIssue
	if err := json.Unmarshal([]byte(render(t, GitLab, Finding{Rule: "r", Severity: Warning, Message: "m", Hint: "h"})), &issues); err != nil {
		t.Fatal(err)
	}
	want := codeQualityIssue{Description: "m; hint: h", CheckName: "r", Severity: "minor", Fingerprint: digest("r", "", "", "m")}
	want.Location.Path, want.Location.Lines.Begin, want.Location.Lines.End = ".devtool.toml", 1, 1
	if issues[0] != want {
		t.Errorf("got %+v", issues[0])
	}
}

func TestFingerprintsSurviveAMovedLineAndNeverRepeat(t *testing.T) {
	at := func(line int) Finding { return Finding{Rule: "r", File: "a", Line: line, Message: "m"} }
	before := fingerprints([]Finding{at(1), at(2), {Fingerprint: "own"}, {Fingerprint: "own"}})
	after := fingerprints([]Finding{at(11), at(12), {Fingerprint: "own"}, {Fingerprint: "own"}})
	if !slices.Equal(before, after) || before[0] == before[1] || !slices.Equal(before[2:], []string{"own", "own:2"}) {
		t.Errorf("%v, then %v", before, after)
	}
}

func TestEverySARIFResultHasALocationAFingerprintAndHelp(t *testing.T) {
	var log sarifLog
	text := render(t, SARIF, Finding{Rule: "title", Severity: Error, Message: "m", Hint: "edit it"})
	if err := json.Unmarshal([]byte(text), &log); err != nil {
		t.Fatal(err)
	}
	result, rule := log.Runs[0].Results[0], log.Runs[0].Tool.Driver.Rules[0]
	if place := result.Locations[0].Physical; place.Artifact.URI == "" || place.Region.StartLine != 1 {
		t.Errorf("located at %+v", place)
	}
	if result.Fingerprints[fingerprintKey] == "" || !strings.HasPrefix(rule.Help.Text, "edit it") {
		t.Errorf("got %s", text)
	}
}

func TestMarkdownShowsTextAsTyped(t *testing.T) {
	reader := goldmark.New(goldmark.WithExtensions(extension.GFM))
	for _, text := range []string{
		"[a](b) ![c](d) <img src=x> &amp; *e* _f_ ~~g~~ $h$",
		"a | b \\| `c` \\",
		"see https://example.com/a_b|c, www.example.com or me@example.com",
		"@team/all` <b>@x</b>\\",
	} {
		var page strings.Builder
		if err := reader.Convert([]byte("| "+Markdown(text)+" |\n|---|\n"), &page); err != nil {
			t.Fatal(err)
		}
		_, cell, _ := strings.Cut(page.String(), "<th>")
		cell, _, _ = strings.Cut(cell, "</th>")
		cell = strings.NewReplacer("<code>", "", "</code>", "").Replace(cell)
		if strings.Contains(cell, "<") || html.UnescapeString(cell) != text {
			t.Errorf("%q shows as %q", text, cell)
		}
	}
	if got := Markdown("ask @team"); got != "ask `@team`" {
		t.Errorf("a mention is %q", got)
	}
}
