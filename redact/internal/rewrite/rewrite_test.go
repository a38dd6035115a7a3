package rewrite

import (
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"devtool/internal/textfile"
	"devtool/redact/internal/content"
	"devtool/redact/internal/match"
)

const phone = `\(?(\d{3})\)?[\s.-]?(\d{3})[\s.-]?(\d{4})`

// redact runs patterns, called p, q, r and so on, over a file. It also checks
// that the replacements lead back to the original.
func redact(t testing.TB, path, text string, patterns ...string) (string, error) {
	t.Helper()
	var rules []*match.Rule
	for i, source := range patterns {
		pattern, err := match.Compile(source, false)
		if err != nil {
			t.Fatal(err)
		}
		rules = append(rules, &match.Rule{ID: string(rune('p' + i)), Own: true, Pattern: pattern})
	}
	out, err := Job{
		Scanner: match.NewSet(rules).NewScanner(), Path: path,
		Open:   func() (io.Reader, int64, error) { return strings.NewReader(text), int64(len(text)), nil },
		Wanted: func([]byte, match.Match) bool { return true },
	}.Run()
	if err != nil {
		return "", err
	}
	defer out.Close()
	data, err := out.Bytes()
	restored := putBack(string(content.Decode(data)), out.Replacements)
	if restored != string(content.Decode([]byte(text))) {
		t.Errorf("%s: putting the values back into %.200q gives %.200q", path, data, restored)
	}
	return string(data), err
}

// putBack undoes replacements from the last to the first, so that offsets hold.
func putBack(text string, replacements []Replacement) string {
	for i, r := range slices.Backward(replacements) {
		before, after := text[:r.At], text[r.At+len(match.Placeholder(r.Alias)):]
		if q := r.Quotes; q != nil {
			before = strings.TrimSuffix(before, q.QuotedBefore) + q.BareBefore
			after = withValues(q.BareAfter, replacements[i+1:]) + strings.TrimPrefix(after, withValues(q.QuotedAfter, replacements[i+1:]))
		}
		text = before + r.Value + after
	}
	return text
}

// withValues fills the placeholders of a part of a scalar, in order.
func withValues(part string, replacements []Replacement) string {
	for _, r := range replacements[:len(match.FindPlaceholders([]byte(part)))] {
		part = strings.Replace(part, match.Placeholder(r.Alias), r.Value, 1)
	}
	return part
}

// check compares with want, in which <p> stands for p's placeholder.
func check(t *testing.T, path, text, want string, patterns ...string) {
	t.Helper()
	want = regexp.MustCompile(`<(\w)>`).ReplaceAllString(want, "[REDACTED: $1]")
	for _, input := range []string{text, want} { // the second run changes nothing
		if got, err := redact(t, path, input, patterns...); got != want {
			t.Errorf("%s: %q\n got %q, %v\nwant %q", path, input, got, err, want)
		}
	}
}

func TestPlainText(t *testing.T) {
	check(t, "a", "555-666-7891, 555.666.7891, (555)-666-7891, (555) 666-7891, 555 666 7891, 5556667891", "<p>, <p>, <p>, <p>, <p>, <p>", phone)
	check(t, "a", "555\n666\n7891\r\n555 666\r\n7891", "555\n666\n7891\r\n555 666\r\n7891", phone)
	check(t, "a", "pw=abc def\r\nnext", "pw=<p>\r\nnext", `pw=(?P<secret>.*)`)
	check(t, "a", "pw=abc\r\nx pw=abc\r\n", "pw=<p>\r\nx pw=abc\r\n", `^pw=(?P<secret>[^\n]+)$`)
	check(t, "a", "a\r\nBEGIN\r\nx\r\nEND\r\nb", "a\r\n<p>\r\nb", `BEGIN\n[\s\S]*?END`)
	check(t, "a", "xx abcdef yy", "xx <p> yy", `abcd`, `cdef`)
	check(t, "a", "555foo", "<p><q>", `555`, `\bfoo\b`)
	check(t, "a", "ACTED p REDACTED", "<p> <q> RED<p>", `ACTED`, `\bp\b`)
	check(t, "a", "pw=[REDACTED: z]more", "pw=<z><p>", `pw=(?P<secret>.*)`)
	check(t, "a", "[REDACTED: 555-666-7891]", "[REDACTED: <p>]", phone)
	check(t, "a", "Jos\xe9 et JOS\xc9, caf\xe9", "<p> et <p>, caf\xe9", `(?i)josé`)
	check(t, "a", "5556667891 # devtool:allow\n5556667891 # gitleaks:allow", "5556667891 # devtool:allow\n<p> # gitleaks:allow", phone)
}

func TestOneLayerOfEncodingIsSeenThrough(t *testing.T) {
	check(t, "a", "data: Y2FsbCA1NTUtNjY2LTc4OTE=\n", "data: <p>\n", phone)
	check(t, "a", "v1/files/Y2FsbCA1NTUtNjY2LTc4OTE", "v1/files/<p>", phone)
	check(t, "a", "0x6a616e6520646f6521", "0x<p>", `jane doe`)
	check(t, "a", "/find?who=jane%20doe&x=%41", "/find?who=<p>&x=%41", `jane doe`)
	wrapped := strings.Repeat("eHh4", 17) + "amFuZSBk\n  b2UhISE=\nnext: 1\n"
	check(t, "a", "  "+wrapped, "  <p>\nnext: 1\n", `jane doe`)
	padding := strings.Repeat("plain text\n", 30)
	check(t, "a", padding+"j\x00a\x00n\x00e\x00!\x00", padding+"<p>!\x00", `jane`)
}

func TestStructuredFilesStillParse(t *testing.T) {
	for _, c := range [][3]string{
		{"a.json", `{"n": 5556667891, "m": -15556667891.5, "s": "call 555-666-7891"}`, `{"n": "<p>", "m": "-<p>1.5", "s": "call <p>"}`},
		{"a.json", "\uFEFF// 555-666-7891 \"\n[5556667891,]", "\uFEFF// <p> \"\n[\"<p>\",]"},
		{"a.jsonl", "{\"a\":5556667891}\n{\"a\":1}\n", "{\"a\":\"<p>\"}\n{\"a\":1}\n"},
		{"a.json", `["\u00e9555666789"]`, `["<p>"]`},
		{"a.json", `{"a": {{ x }}, "b": 5556667891}`, `{"a": {{ x }}, "b": <p>}`},
		{"a.yaml", "é: 555-666-7891 # 555-666-7891\r\nb: [é, 5556667891]\r\n", "é: \"<p>\" # <p>\r\nb: [é, \"<p>\"]\r\n"},
		{"a.yml", "a: it's \"555-666-7891\"\n  and on\n---\n5556667891: &x !t 5556667891\n", "a: 'it''s \"<p>\"\n  and on'\n---\n\"<p>\": &x !t \"<p>\"\n"},
		{"a.yml", "a: |\n  555-666-7891\nb: '555-666-7891'\nc: caf\xe9 555-666-7891", "a: |\n  <p>\nb: '<p>'\nc: \"caf\xe9 <p>\""},
		{"a.toml", "555-666-7891 = 5556667891\n[t.5556667891]\na = [1, 5556667891, '5556667891']\n", "\"<p>\" = \"<p>\"\n[t.\"<p>\"]\na = [1, \"<p>\", '<p>']\n"},
		{".env", "export A=tel:555-666-7891 # note\r\nB='555-666-7891'\nC=\"x\n5556667891\"\n", "export A=\"tel:<p>\" # note\r\nB='<p>'\nC=\"x\n<p>\"\n"},
	} {
		check(t, c[0], c[1], c[2], phone)
	}
	check(t, "a.json", `{"pw": "abc", "x": 1}`, `{"pw": "<p>", "x": 1}`, `"pw": (?P<secret>\S+)`)
	check(t, "a.json", `["pw=abc\" x"]`, `["pw=<p>\" x"]`, `pw=(?P<secret>[^"]+)`)
}

func TestAFileThatWouldBreakIsRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"a.json", `{"pw": "abc"}`, `"pw": "\w+"`},
		{"a.yaml", "555-666-7891: a\n555-666-7892: b\n", phone},
		{"a.yaml", "pw: abc\n", `pw: \w+`},
		{"a.toml", "pw = 'abc'\n", `pw = '\w+'`},
		{".env.local", "PW=abc\n", `PW=\w+`},
	} {
		got, err := redact(t, c[0], c[1], c[2])
		if _, ok := errors.AsType[*BreaksError](err); !ok {
			t.Errorf("%s: %q became %q, %v", c[0], c[1], got, err)
		}
	}
}

func TestJSONTooLargeToParseWholeStaysValid(t *testing.T) {
	filler := `"` + strings.Repeat("x ", 1<<19) + `",`
	text := "[" + strings.Repeat(filler+`5556667891,"555-666-7891",`, maxParsed/len(filler)+1) + "0]"
	got, err := redact(t, "big.json", text, phone)
	want := strings.NewReplacer("5556667891", `"[REDACTED: p]"`, "555-666-7891", "[REDACTED: p]").Replace(text)
	if err != nil || got != want || !json.Valid([]byte(got)) {
		t.Fatalf("got %d bytes, want %d; %v", len(got), len(want), err)
	}
}

func TestNoMatchSurvivesOtherBytesAreKeptAndASecondRunChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 13))
	patterns := []string{phone, `(?i)\bjane doe\b`, `doe\d+`, `pin=(?P<secret>\w+)`}
	words := []string{"555-666-7891", "5556667891", "555", " ", " ", "\n", "\r\n", "Jane Doe", "doe", "pin=", "é", "😀", "[", "]", "x", "-"}
	placeholder := regexp.MustCompile(`\[REDACTED: \w\]`)
	survivor := regexp.MustCompile(`\d{3}[ .-]?\d{3}[ .-]?\d{4}|(?i:\bjane doe\b)|doe\d|pin=\w`)
	for range 500 {
		text := "start "
		for range random.IntN(30) {
			text += words[random.IntN(len(words))]
		}
		encoding := textfile.Encoding(random.IntN(3))
		mark := map[bool]string{true: "\uFEFF"}[random.IntN(2) == 0]
		raw, err := redact(t, "notes", string(encoding.Encode([]byte(mark+text))), patterns...)
		again, _ := redact(t, "notes", raw, patterns...)
		if err != nil || again != raw {
			t.Fatalf("%q gave %q, then %q; %v", text, raw, again, err)
		}
		got := decode(raw, encoding)
		if survivor.MatchString(got) {
			t.Fatalf("a match survives in %q", got)
		}
		var kept []string
		for _, part := range placeholder.Split(got, -1) {
			kept = append(kept, regexp.QuoteMeta(part))
		}
		if !regexp.MustCompile(`\A` + strings.Join(kept, `[\w ().-]+`) + `\z`).MatchString(mark + text) {
			t.Fatalf("%q became %q", text, got)
		}
	}
}

func decode(raw string, encoding textfile.Encoding) string {
	if encoding == textfile.Bytes {
		return raw
	}
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = encoding.ByteOrder().Uint16([]byte(raw[2*i:]))
	}
	return string(utf16.Decode(units))
}

func FuzzStructured(f *testing.F) {
	for _, seed := range []string{`{"a": [5556667891, "\u00e9555666789"]}`, "a: &x 555-666-7891\nb: *x\n", "a = 5556667891\n", "A=\"555\" 5556667891 # x\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{"a.json", "a.yaml", "a.toml", ".env"} {
			got, err := redact(t, path, text, phone, `pw=(?P<secret>\S+)`)
			if err != nil || textfile.Detect([]byte(text)) != textfile.Bytes {
				continue
			}
			_, before := formatOf(kindOf(path, nil)).outlineOf([]byte(text))
			if _, after := formatOf(kindOf(path, nil)).outlineOf([]byte(got)); before && !after {
				t.Fatalf("%s: %q became %q", path, text, got)
			}
		}
	})
}
