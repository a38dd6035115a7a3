package gitleaks

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"devtool/redact/internal/match"
)

func folder(t testing.TB, files ...string) string {
	t.Helper()
	root := t.TempDir()
	for pair := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(root, pair[0]), []byte(pair[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func load(t *testing.T, files ...string) *Config {
	t.Helper()
	c, err := Load(folder(t, files...))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func expectFound(t *testing.T, c *Config, path, text string, want ...string) {
	t.Helper()
	var got []string
	for _, m := range match.NewSet(c.Rules).NewScanner().Find(path, []byte(text)) {
		got = append(got, m.Rule.ID+": "+text[m.Start:m.End])
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s %q: got %q, want %q", path, text, got, want)
	}
}

func expectNotes(t *testing.T, c *Config, parts ...string) {
	t.Helper()
	if len(c.Notes) != len(parts) {
		t.Fatalf("notes: %q", c.Notes)
	}
	for i, part := range parts {
		if !strings.Contains(c.Notes[i], part) {
			t.Errorf("note %q lacks %q", c.Notes[i], part)
		}
	}
}

func TestNoFilesGiveANilConfigThatAllowsNothing(t *testing.T) {
	if c := load(t); c != nil || c.Allows(Finding{}) || c.ForbiddenPath("a") != nil {
		t.Errorf("got %+v", c)
	}
}

func TestRulesKeepTheirConditions(t *testing.T) {
	c := load(t, configName, "\uFEFF"+strings.ReplaceAll(`
[[rules]]
id = "badge [old]"
regex = '(id|no)=(B-\w+)'
secretGroup = 2
entropy = 2
keywords = ["STAFF"]
path = '\.ini$'
  [rules.allowlist]
  stopwords = ["Demo"]
  [[rules.allowlists]]
  regexTarget = "match"
  regexes = ['^no=']
  [[rules.allowlists]]
  condition = "AND"
  regexTarget = "line"
  regexes = ['# spare$']
  paths = ['^old/']
[[rules]]
id = "keystore"
path = '\.jks$'
allowlists = [{paths = ['^debug']}]
`, "\n", "\r\n"))
	expectNotes(t, c)
	expectFound(t, c, "a.ini", "staff\nid=B-4719 id=B-1111 id=B-demo47 no=B-4719", "badge -old-: B-4719")
	expectFound(t, c, "a.ini", "id=B-4719")
	expectFound(t, c, "a.txt", "staff id=B-4719")
	expectFound(t, c, "old/a.ini", "staff id=B-4719 # spare\r\nid=B-4720", "badge -old-: B-4720")
	expectFound(t, c, "a.ini", "staff id=B-4719 # spare", "badge -old-: B-4719")
	if rule := c.ForbiddenPath("a.jks"); rule == nil || rule.Action != match.Block || c.ForbiddenPath("debug.jks") != nil || c.ForbiddenPath("a.go") != nil {
		t.Error("only a.jks is forbidden")
	}
}

func TestARuleWithNoLiteralIsFoundByItsKeyword(t *testing.T) {
	c := load(t, configName, `rules = [
  {id = "long", regex = '[a-f]{12}', keywords = ["Vault"]},
  {id = "short", regex = '\d{12}', keywords = ["v."]},
]`)
	expectFound(t, c, "a", "abcdefabcdef 471947194719")
	expectFound(t, c, "a", "abcdefabcdef\nVAULT", "long: abcdefabcdef")
	expectFound(t, c, "a", "471947194719 v.", "short: 471947194719")
}

func TestALeadInStillBelongsToTheMatch(t *testing.T) {
	c := load(t, configName, `
[[rules]]
id = "pin"
regex = '(?i)[\w.-]{0,50}?pin=(\d+)'
allowlist = {regexTarget = "match", regexes = ['^gpio_']}
`)
	expectFound(t, c, "a", "gpio_pin=12 card_PIN=34", "pin: 34")
}

func TestACompositeRuleNeedsItsOtherPartNearby(t *testing.T) {
	c := load(t, configName, `
[[rules]]
id = "pin"
regex = 'pin (\d+)'
required = [{id = "account", withinLines = 1}]
[[rules]]
id = "account"
regex = 'account \d+'
skipReport = true
`)
	expectFound(t, c, "a", "account 1\npin 22\npin 33", "pin: 22")
}

func TestExemptionsReachTheBuiltInRules(t *testing.T) {
	commit := strings.Repeat("a1", 20)
	c := load(t, configName, `
[extend]
useDefault = true
disabledRules = ["generic-api-key"]
[allowlist]
paths = ['^vendor/']
commits = ["`+strings.Repeat("b2", 20)+`"]
[[allowlists]]
targetRules = ["aws-access-token"]
regexes = ['^old']
[[allowlists]]
regexTarget = "match"
regexes = ['^demo_key = ']
[[rules]]
id = "gitlab-pat"
allowlists = [{regexTarget = "line", regexes = ['ours']}]
`, ignoreName, "# accepted\n./a.go:some-rule:3\n"+commit+":dir/b:c.go:other:4 # why\n")
	expectNotes(t, c)
	for _, test := range []struct {
		Finding
		want bool
	}{
		{Finding{Rule: "generic-password"}, true},
		{Finding{Rule: "jwt", Path: "vendor/a"}, true},
		{Finding{Rule: "jwt", Path: "src/vendor"}, false},
		{Finding{Rule: "jwt", Commit: strings.Repeat("b2", 20)}, true},
		{Finding{Rule: "aws-access-key-id", Secret: []byte("old1")}, true},
		{Finding{Rule: "jwt", Secret: []byte("old1")}, false},
		{Finding{Rule: "jwt", Secret: []byte("v1"), LineText: []byte(`  demo_key = "v1"`)}, true},
		{Finding{Rule: "jwt", Secret: []byte("v2"), LineText: []byte(`demo_key = "v1"; k = "v2"`)}, false},
		{Finding{Rule: "gitlab-pat", LineText: []byte("is ours")}, true},
		{Finding{Rule: "jwt", Path: "a.go", Line: 3}, true},
		{Finding{Rule: "jwt", Path: "a.go", Line: 4}, false},
		{Finding{Rule: "jwt", Path: "dir/b:c.go", Line: 4, Commit: commit}, true},
		{Finding{Rule: "jwt", Path: "dir/b:c.go", Line: 4, Commit: strings.Repeat("c3", 20)}, false},
	} {
		if c.Allows(test.Finding) != test.want {
			t.Errorf("%+v: want %v", test.Finding, test.want)
		}
	}
}

func TestEveryRenamedRuleExists(t *testing.T) {
	for _, r := range renamed {
		for id := range strings.FieldsSeq(r.ours) {
			if !slices.Contains(counterparts(id), id) {
				t.Errorf("no rule %s", id)
			}
		}
	}
}

func TestWhatIsNotUnderstoodIsNamedAndAllowsNothing(t *testing.T) {
	c := load(t, configName, `
[extend]
disabledRules = ["unheard-of"]
url = "elsewhere"
[[rules]]
id = "a"
regex = 'abc\d'
validate = "call home"
[[allowlists]]
condition = "XOR"
paths = ['.']
[[allowlists]]
condition = "AND"
paths = ['.']
regexes = ['(?=x)']
`, ignoreName, "marzipan\n")
	expectNotes(t, c, ".gitleaks.toml:4: extend.url", ".gitleaks.toml:8: rules.validate", ".gitleaksignore:1:", "allowlists.condition", "allowlists.regexes", `"unheard-of"`)
	expectFound(t, c, "a", "abc1", "a: abc1")
	if strings.Contains(strings.Join(c.Notes, ""), "marzipan") {
		t.Error("a line of the ignore file was repeated")
	}
}

func TestExtendMergesRulesButStaysInsideTheRepository(t *testing.T) {
	base := "[extend]\npath = '.gitleaks.toml'\n[[rules]]\nid = 'a'\nregex = 'aaa\\d'\n[[rules]]\nid = 'b'\nregex = 'bbb\\d'\n"
	c := load(t, "base.toml", base, configName, "[extend]\npath = './base.toml'\ndisabledRules = ['b']\n[[rules]]\nid = 'a'\nallowlist = {stopwords = ['1']}")
	expectFound(t, c, "x", "aaa1 aaa2 bbb3", "a: aaa2")
	expectNotes(t, c, "go round")

	outside := filepath.Join(folder(t, "base.toml", base), "base.toml")
	root := folder(t)
	if err := os.Symlink(outside, filepath.Join(root, "link.toml")); err != nil {
		t.Skip(err)
	}
	relative, _ := filepath.Rel(root, outside)
	for _, path := range []string{outside, relative, "link.toml", "missing.toml"} {
		if err := os.WriteFile(filepath.Join(root, configName), []byte("[extend]\npath = '"+path+"'"), 0o600); err != nil {
			t.Fatal(err)
		}
		c, err := Load(root)
		if err != nil || len(c.Rules) > 0 {
			t.Fatalf("%s: %v, %+v", path, err, c)
		}
		expectNotes(t, c, "not a file inside the repository")
	}
}

func TestABrokenFileOrRuleIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		"\n[[rules]":                             ".gitleaks.toml:2:",
		"[[rules]]\nid = 'a'\nregex = '('":       `.gitleaks.toml: rule "a": regex:`,
		"[[rules]]\nid = 'a'\nentropy = []":      ".gitleaks.toml:3:",
		"[[rules]]\nid='a'\nregex='a'\npath='['": `rule "a": path:`,
	} {
		if _, err := Load(folder(t, configName, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("[[rules]]\nid='a'\nregex='(a)b*\\n?'\nkeywords=['a']\nrequired=[{id='a',withinColumns=1}]\n[allowlist]\nregexTarget='line'\nregexes=['c']")
	f.Add("a:b:1")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{configName, ignoreName} {
			if c, err := Load(folder(t, name, text)); err == nil {
				match.NewSet(c.Rules).NewScanner().Find("a", []byte(text))
				c.Allows(Finding{Rule: "a", Secret: []byte("a"), LineText: []byte(text)})
			}
		}
	})
}
