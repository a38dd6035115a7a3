package rewrite

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"devtool/internal/textfile"
)

const badge = `EMP-\d+`

func checkRefused(t *testing.T, path, text, reason string, patterns ...string) {
	t.Helper()
	got, err := redact(t, path, text, patterns...)
	broken, ok := errors.AsType[*BreaksError](err)
	if !ok || !strings.Contains(broken.Reason, reason) {
		t.Errorf("%s: %.200q became %.200q, %v; want a refusal that says %q", path, text, got, err, reason)
	}
}

func TestNamesThatWouldBecomeOneAreRefused(t *testing.T) {
	for _, c := range []struct{ path, text, reason string }{
		{"a.json", `{"EMP-1": 1, "EMP-2": 2}`, "two JSON keys"},
		{"a.json", `[{"a": {"EMP-1": {"x": 1}, "b": [], "EMP-2": 2}}]`, "two JSON keys"},
		{"a.json", `{"[REDACTED: p]": 1, "EMP-2": 2}`, "two JSON keys"},
		{"a.json", `{"\u005bREDACTED: p]": 1, "EMP-2": 2}`, "two JSON keys"},
		{"a.json", `{"é EMP-1": 1, "\u00e9 EMP-2": 2}`, "two JSON keys"},
		{"a.json", `{"a": 1, "a": 2, "EMP-1": 1, "EMP-2": 2}`, "two JSON keys"},
		{"a.json", `{"a": {{ x }}, "EMP-1": 1, "EMP-2": 2}`, "two JSON keys"},
		{"a.json", string(textfile.Encoding(1).Encode([]byte("\uFEFF" + `{"EMP-1": 1, "EMP-2": 2}`))), "two JSON keys"},
		{"a.jsonc", "{\"EMP-1\" /* } */ : 1, // \"\n\"EMP-2\": 2,}", "two JSON keys"},
		{"a.jsonl", "{\"cut\": \"of\n{\"EMP-1\": 1, \"EMP-2\": 2}\n", "two JSON keys"},
		{"a.yaml", "a: 1\na: 2\nEMP-1: 1\nEMP-2: 2\n", "two keys"},
		{"a.yaml", "a: 1\n---\n- {'[REDACTED: p]': 1, EMP-2: 2}\n", "two keys"},
		{"a.yaml", "a: &a {EMP-1: 1}\nb:\n  <<: *a\n  EMP-2: 2\n", "two keys"},
		{"a.yaml", "a: &a EMP-1\nb: {*a : 1, EMP-2: 2}\n", "two keys"},
		{"a.yaml", "? [EMP-1]\n: 1\n? [EMP-2]\n: 2\n", "two keys"},
		{"a.toml", "EMP-1 = 1\n'EMP-2' = 2\n", "two keys"},
		{"a.toml", "EMP-1.a = 1\nEMP-2.b = 2\n", "two keys"},
		{"a.toml", "[EMP-1.a]\n[EMP-2.b]\n", "two keys"},
		{"a.toml", "[[EMP-1]]\n[[EMP-2]]\n", "two keys"},
		{"a.toml", "a = [{EMP-1 = 1, EMP-2 = 2}]\n", "two keys"},
		{"a.ini", "[EMP-1]\na = 1\n[EMP-2] ; note\nb = 2\n", "two sections"},
		{"setup.cfg", "# note\n[user EMP-1]\n[user EMP-2]\n", "two sections"},
		{"a.csv", "id,EMP-1,\"EMP-2\"\n1,2,3\n", "two columns"},
		{"a.csv", "\uFEFFEMP-1;EMP-2\r\n1,5;2,5\r\n", "two columns"},
		{"a.tsv", "EMP-1\tEMP-2\n", "two columns"},
	} {
		checkRefused(t, c.path, c.text, c.reason, badge)
	}
}

func TestAPlaceholderThatWouldBeReadAsSyntaxIsRefused(t *testing.T) {
	for _, c := range []struct{ path, text, pattern, reason string }{
		{"a.json", `{"a": "BEGIN", "b": "END"}`, `BEGIN.*END`, "place of JSON keys"},
		{"a.yaml", "a: !!int 5556667891\n", phone, "valid YAML"},
		{"a.ini", "[pay]\nEMP-1 = 1\n", badge, "in a key"},
		{"a.ini", "[pay]\n\ta = 1\n\tof.EMP-1 = 1\n", badge, "in a key"},
		{"a.properties", "pay.EMP-1=1\n", badge, "in a key"},
		{"a.properties", "pay\\ of\\\n  EMP-1 1", badge, "in a key"},
		{"a.csv", "a,b\npw=x,2\n", `pw=\S+`, "rows or columns"},
		{"a.csv", "a\n\"pw=x\"\n", `pw=\S+`, "rows or columns"},
		{"a.xml", "<EMP-1/>", badge, "XML"},
		{"a.svg", `<svg EMP-1="x"/>`, badge, "XML"},
		{"a.csproj", "<a>pw=x</a>", `pw=\S+`, "XML"},
		{"a.xml", "<a>EMP-1]></a>", badge, "XML"},
		{"a.xml", "<pw>x</pw>", `<pw>.*</pw>`, "XML"},
		{"a.xml", `<!DOCTYPE a [<!ENTITY e "x">]><a>&e;<EMP-1/></a>`, badge, "XML"},
		{"a.xml", `<!DOCTYPE a PUBLIC "-//EMP-1//EN" "a.dtd"><a/>`, badge, "XML"},
		{"a.xml", "<?xml version='1.0' encoding='ISO-8859-1'?><a>caf\xe9<EMP-1/></a>", badge, "XML"},
		{"feed", `<?xml version="1.1"?><EMP-1/>`, badge, "XML"},
	} {
		checkRefused(t, c.path, c.text, c.reason, c.pattern)
	}
}

func TestNamesThatStayApartAreRedacted(t *testing.T) {
	for _, c := range [][2]string{
		{"a.json", `{"EMP-1": {"EMP-2": "EMP-3"}, "b": ["EMP-4", "EMP-5"], "x EMP-6": 1}`},
		{"a.json", `{"a": "EMP-1", "a": "EMP-2"}`},
		{"a.jsonl", "{\"EMP-1\": 1}\n{\"EMP-2\": 2}\n"},
		{"a.yaml", "a: &a {'EMP-1': 1}\nb: {<<: *a, 'EMP-1': 2}\nc: &c {<<: *c}\n"},
		{"a.toml", "[[a]]\n'EMP-1' = 1\n[[a]]\n'EMP-2' = [{'EMP-3' = 1}, {'EMP-4' = 1}]\n"},
		{"a.ini", "; EMP-1\n[user EMP-2]\nids = EMP-3\n  EMP-4\nb: EMP-5\n"},
		{"nginx.conf", "allow EMP-1;\nallow EMP-2;\n"},
		{"a.properties", "# EMP-1\na EMP-2\nb = x,\\\n  EMP-3\n"},
		{"a.csv", "id,EMP-1,,\nEMP-2,\"EMP-3, 5\"\" disk\",,\n"},
		{"a.csv", "EMP-1,EMP-2\nEMP-3,EMP-4\n"},
		{"a.xml", `<!DOCTYPE a [<!ENTITY e "EMP-1">]><a b="EMP-2">&e;EMP-3<![CDATA[EMP-4]]><!--EMP-5--></a>`},
		{"a.xml", "<doc>{{ if }}<EMP-1></doc>"},
	} {
		check(t, c[0], c[1], regexp.MustCompile(badge).ReplaceAllString(c[1], "<p>"), badge)
	}
}

func TestAPropertyKeepsItsEscapes(t *testing.T) {
	text := "pw=abc\\\n  def\n"
	if got, err := redact(t, "a.properties", text, `pw=(?P<secret>\w+\\)`); got != "pw=[REDACTED: p]\\\n  def\n" {
		t.Errorf("got %q, %v", got, err)
	}
	check(t, "a.properties", `a=\u00e9555666789`, "a=<p>", phone)
}

func TestKeysFarApartInJSONTooLargeToParseWhole(t *testing.T) {
	text := `{"EMP-1": "` + strings.Repeat("x ", maxParsed/2) + `", "EMP-2": 2}`
	checkRefused(t, "big.json", text, "two JSON keys", badge)
}

func BenchmarkOneMatchAmongManyKeys(b *testing.B) {
	for path, separator := range map[string]string{"a.yaml": ": ", "a.toml": " = "} {
		var text strings.Builder
		for i := range 30000 {
			fmt.Fprintf(&text, "k%d%s'v'\n", i, separator)
		}
		text.WriteString("z" + separator + "'EMP-1'\n")
		b.Run(path, func(b *testing.B) {
			for b.Loop() {
				if _, err := redact(b, path, text.String(), badge); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
