package match

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func scannerFor(t *testing.T, source string) *Scanner {
	t.Helper()
	pattern, err := Compile(source, false)
	if err != nil {
		t.Fatal(err)
	}
	return NewSet([]*Rule{{ID: "r", Own: true, Pattern: pattern}}).NewScanner()
}

func TestAPatternMatchesWhatTheTextMeans(t *testing.T) {
	const badge, address = `\bEMP-\d{6}\b`, `\w+@corp\.io`
	encoded := base64.StdEncoding.EncodeToString([]byte(`{"note": "first\nEMP-123456"}`))
	for _, test := range []struct{ name, pattern, text, want string }{
		{"after a line end", badge, `"a\nEMP-123456"`, `EMP-123456`},
		{"escaped twice", badge, `"{\"a\": \"b\\tEMP-123456\"}"`, `EMP-123456`},
		{"escaped three times", badge, `"b\\\\nEMP-123456"`, `EMP-123456`},
		{"an escaped line is a line", `^EMP-\d+$`, `"a\r\nEMP-1\r\nb"`, `EMP-1`},
		{"accent", `José`, `"Jos\u00e9!"`, `Jos\u00e9`},
		{"accent as UTF-8 bytes", `José`, `b'Jos\xc3\xa9'`, `Jos\xc3\xa9`},
		{"accent as Latin-1", `José`, `'Jos\xe9'`, `Jos\xe9`},
		{"accent as git quotes it", `José`, `"Jos\303\251"`, `Jos\303\251`},
		{"surrogate pair", `𠮷田`, `"\ud842\udfb7\u7530"`, `\ud842\udfb7\u7530`},
		{"long forms", `𠮷田`, `"\U00020BB7\u{7530}"`, `\U00020BB7\u{7530}`},
		{"half a pair", badge, `"\ud842EMP-123456"`, `EMP-123456`},
		{"slash", `corp/plans`, `"corp\/plans"`, `corp\/plans`},
		{"properties", `db:5432`, `url=db\:5432`, `db\:5432`},
		{"backslash", `CORP\\tom`, `"CORP\\tom"`, `CORP\\tom`},
		{"entities", `O'Neil & Søn`, `<a>O&#39;Neil &amp; S&oslash;n</a>`, `O&#39;Neil &amp; S&oslash;n`},
		{"entity in JSON", `A&B`, `"A\u0026amp;B"`, `A\u0026amp;B`},
		{"no entity", `¬`, `p = &notify;`, ``},
		{"colour", badge, "\x1b[1;32mEMP-123456\x1b[0m", `EMP-123456`},
		{"colour in JSON", badge, `"\u001b[38;5;124mEMP-123456\u001b[39m"`, `EMP-123456`},
		{"colour in a script", badge, `echo -e "\e[1m\033[32mEMP-123456"`, `EMP-123456`},
		{"colour in XML", badge, `&#x1B;[32mEMP-123456`, `EMP-123456`},
		{"colour inside", badge, "\x1b[31m\x1b[KEMP\x1b[m\x1b[K-123456", "EMP\x1b[m\x1b[K-123456"},
		{"only colour parts the words", badge, "id\x1b[32mEMP-123456", `EMP-123456`},
		{"the cursor moves", badge, "done\x1b[1GEMP-123456", `EMP-123456`},
		{"inside base64", badge, encoded, encoded},
		{"allowed line", badge, `"a\nEMP-123456\n" # devtool:allow`, ``},
		{"escaped placeholder", `badge`, `a=[REDACTED\: b\u0061dge]`, ``},

		{"the n of a line end stays", address, `"to:\ntom@corp.io"`, `tom@corp.io`},
		{"also when escaped twice", address, `"{\"a\": \"to\\ntom@corp.io\"}"`, `tom@corp.io`},
		{"the digits of an escape stay", address, `\u003ctom@corp.io`, `tom@corp.io`},
		{"a colour code stays", address, "\x1b[32mtom@corp.io", `tom@corp.io`},
		{"the backslash of a quote stays", `key=[^"]+`, `"a \"key=abc\" b"`, `key=abc`},
		{"an entity stays", `key=[^";]+`, `&quot;key=abc&quot;`, `key=abc`},

		{"Windows folder", `\bnew\b`, `C:\new\token`, `new`},
		{"Windows path", `C:\\new\\token`, `cd C:\new\token`, `C:\new\token`},
		{"Windows file", address, `C:\mail\tom@corp.io`, `tom@corp.io`},
		{"quoted Windows file", address, `type "C:\tom@corp.io"`, `tom@corp.io`},
		{"quoted relative file", address, `type ".\tom@corp.io"`, `tom@corp.io`},
		{"Windows file in JSON", address, `"C:\\new\\tom@corp.io"`, `tom@corp.io`},
		{"domain user", address, `CORP\tom@corp.io`, `tom@corp.io`},
		{"a backslash may be part of a value", `key=\S+`, `key=ab\ncd`, `key=ab\ncd`},
	} {
		// Among many plain lines the escaped ones are tried first, by themselves.
		for _, padding := range []string{"", strings.Repeat("plain\n", 50)} {
			text := padding + test.text + "\n" + padding
			var got []string
			for _, m := range scannerFor(t, test.pattern).Find("", []byte(text)) {
				got = append(got, text[m.Start:m.End])
			}
			if strings.Join(got, " and ") != test.want {
				t.Errorf("%s: got %q, want %q", test.name, got, test.want)
			}
		}
	}
}

func TestAnEscapeThatIsCutShortIsText(t *testing.T) {
	for _, whole := range []string{`\ud842\udfb7`, `\UFFFFFFFF`, `\u{10FFFF}`, `\x41`, `\033[1m`, "\x1b(B", "&#x41;", "&#9999999;", "&amp;"} {
		for end := 1; end <= len(whole); end++ {
			text := "abc " + whole[:end]
			if got := scannerFor(t, "abc").Find("", []byte(text)); len(got) != 1 {
				t.Errorf("%q: got %v", text, got)
			}
		}
	}
}

// saveRune writes a character in one of the ways that programs do.
func saveRune(random *rand.Rand, r rune) string {
	var units string
	for _, unit := range utf16.Encode([]rune{r}) {
		units += fmt.Sprintf(`\u%04x`, unit)
	}
	var bytes string
	for _, b := range []byte(string(r)) {
		bytes += fmt.Sprintf(`\x%02X`, b)
	}
	quoted, _ := json.Marshal(string(r))
	return pick(random, units, bytes, fmt.Sprintf("&#%d;", r), fmt.Sprintf("&#x%x;", r), strings.Trim(string(quoted), `"`))
}

// save escapes some of a text's characters, and gives the saved place of each.
func save(random *rand.Rand, meant string) (saved string, places map[int]Span) {
	places = map[int]Span{}
	rarity, twice := 1+random.IntN(60), random.IntN(3) == 0
	for at, r := range meant {
		piece := string(r)
		if random.IntN(rarity) == 0 {
			saved += pick(random, "", "", "", "\x1b[1;31m", `\u001b[0m`)
			piece = saveRune(random, r)
		}
		if twice {
			piece = strings.NewReplacer(`\`, `\\`, "&", "&amp;").Replace(piece)
		}
		for i := range len(string(r)) {
			places[at+i] = Span{len(saved), len(saved) + len(piece)}
		}
		saved += piece
	}
	return saved, places
}

func covered(size int, spans []Span) []bool {
	bytes := make([]bool, size)
	for _, span := range spans {
		for at := span.Start; at < span.End; at++ {
			bytes[at] = true
		}
	}
	return bytes
}

func TestEscapedTextLosesNoMatchOfPlainRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 13))
	checked := 0
	for range 500 {
		source := pick(random, "", "", "(?i)") + randomExpression(random, 1)
		pattern, err := Compile(source, false)
		if err != nil {
			continue
		}
		meant := strings.ToValidUTF8(string(randomText(random)), "𠮷")
		saved, places := save(random, meant)
		scanner := scannerFor(t, source)
		var whole []Span
		reach := 200 // the context of a match can be several escapes long
		for _, m := range scanner.Find("", []byte(saved)) {
			whole = append(whole, m.Span)
			reach = max(reach, m.Len()+200)
		}
		inWindows := streamed(t, scanner, []byte(saved), 3*reach, reach)
		for _, got := range [][]bool{covered(len(saved), whole), covered(len(saved), inWindows)} {
			for _, m := range plainMatches(regexp.MustCompile(pattern.source), []byte(meant), !pattern.multiline) {
				want := Span{places[m.Start].Start, places[m.End-1].End}
				if slices.Contains(got[want.Start:want.End], false) {
					t.Fatalf("%q on %q: %q at %v is not covered", source, saved, saved[want.Start:want.End], want)
				}
				checked++
			}
		}
	}
	if checked < 5000 {
		t.Fatalf("only %d matches were checked", checked)
	}
}

func TestAPlaceholderInJSONTakesTheValueAndNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 34))
	const source = `\w+@[a-zé]+/x`
	scanner, plain := scannerFor(t, source), regexp.MustCompile(source)
	for range 500 {
		var meant string
		for range random.IntN(30) {
			meant += pick(random, "tom@café/x", "nan@b/x", "\n", "\t", " ", `"`, "<", "&", "𠮷", "\u2028")
			meant += pick(random, " ", "\n", "\r\n", ">")
		}
		saved, layers := meant, 1+random.IntN(2)
		for range layers {
			quoted, _ := json.Marshal(saved)
			saved = strings.NewReplacer("é", `\u00e9`, "/", `\/`).Replace(string(quoted))
		}
		got := saved
		for _, m := range slices.Backward(scanner.Find("", []byte(saved))) {
			got = got[:m.Start] + "[x]" + got[m.End:]
		}
		for range layers {
			if err := json.Unmarshal([]byte(got), &got); err != nil {
				t.Fatalf("%s became %s: %v", saved, got, err)
			}
		}
		if want := plain.ReplaceAllString(meant, "[x]"); got != want {
			t.Fatalf("%s:\n got %q\nwant %q", saved, got, want)
		}
	}
}
