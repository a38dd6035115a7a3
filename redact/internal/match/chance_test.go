package match

import (
	"bytes"
	"encoding/base64"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// noise is the base64 of random bytes, in the given number of digits.
func noise(seed byte, digits int) string {
	data := make([]byte, digits)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data) // it never fails
	return base64.StdEncoding.EncodeToString(data)[:digits]
}

func randomID(seed byte, digits int) string {
	return strings.NewReplacer("+", "x", "/", "Y").Replace(noise(seed, digits))
}

func wrap(digits string, width int, lineEnd string) string {
	return string(bytes.Join(slices.Collect(slices.Chunk([]byte(digits), width)), []byte(lineEnd)))
}

// countMatches uses a rule that is not a person's own, as a team's is not.
func countMatches(t testing.TB, source, text string) int {
	t.Helper()
	pattern, err := Compile(source, false)
	if err != nil {
		t.Fatal(err)
	}
	return len(NewSet([]*Rule{{ID: "r", Pattern: pattern}}).NewScanner().Find("", []byte(text)))
}

func TestAShortMatchInsideAPayloadIsNoMatch(t *testing.T) {
	layouts := map[string]func(string) string{
		"one line":        func(d string) string { return d },
		"data URL":        func(d string) string { return `<a href="https://x.test/"><img src="data:image/png;base64,` + d + `">` },
		"PEM":             func(d string) string { return "-----BEGIN X-----\n" + wrap(d, 64, "\n") + "\n-----END X-----\n" },
		"MIME":            func(d string) string { return wrap(d, 76, "\r\n") },
		"indented":        func(d string) string { return "logo: |\n    " + wrap(d, 76, "\n    ") },
		"notebook":        func(d string) string { return `{"image/png": "` + wrap(d, 76, `\n`) + `\n"}` },
		"list of strings": func(d string) string { return `["` + wrap(d, 76, "\\n\",\n   \"") + `"]` },
		"escaped slashes": func(d string) string { return `"` + strings.ReplaceAll(d, "/", `\/`) + `"` },
		"XML attribute":   func(d string) string { return `<i d="` + wrap(d, 76, "&#10;") + `"/>` },
		"added lines":     func(d string) string { return "+" + wrap(d, 76, "\n+") },
	}
	digits := noise(1, 3000)
	for name, layout := range layouts {
		for at := 100; at < 2900; at += 7 {
			text := layout(digits[:at] + "Acme" + digits[at+4:])
			if countMatches(t, `(?i)acme`, text) > 0 {
				t.Errorf("%s: the match at digit %d counts", name, at)
			}
		}
	}
}

func TestOtherAccidentsOfAPayload(t *testing.T) {
	urlSafe := strings.NewReplacer("+", "-", "/", "_").Replace
	for name, c := range map[string]struct{ pattern, text string }{
		"a number between word boundaries": {`\b\d{10}\b`, noise(1, 500) + "/5556667891+" + noise(2, 500)},
		"the URL alphabet":                 {`Acme`, urlSafe(noise(1, 500) + "xAcmex" + noise(2, 500))},
		"the n of an escaped line end":     {`nasa`, wrap(noise(1, 760)+"asa"+noise(2, 757), 76, `\n`)},
		"uncompressed data":                {`Acme`, strings.Repeat(noise(1, 40)+strings.Repeat("A", 60), 9) + "Acme" + noise(2, 40)},
	} {
		if countMatches(t, c.pattern, c.text) > 0 {
			t.Errorf("%s counts", name)
		}
	}
}

func TestAMatchThatIsNoAccidentCounts(t *testing.T) {
	encode := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	around := func(filler string) string { return strings.Repeat(filler, 60) + "Acme" + strings.Repeat(filler, 60) }
	lines := wrap(noise(1, 760), 76, "\n")
	for name, text := range map[string]string{
		"a path of words":            around("/customers/Reports2024/"),
		"a path of digests":          around("/9f86d081884c7d659a2feaa0c55ad015/"),
		"a path of random segments":  "/" + randomID(1, 150) + "/ForAcmeOnly/" + randomID(2, 150),
		"a URL with base64 in it":    "https://x.test/" + noise(1, 300) + "/Acme/" + noise(2, 300),
		"camelCase":                  around("getUserById2ForTheAccount"),
		"camelCase of short words":   around("ToXMLByIdOfURL"),
		"capitals":                   around("REPORT2024Q3"),
		"words between random parts": noise(1, 400) + "quarterlyReportForOurClientAcmeCorporationOfNorthAmerica" + noise(2, 400),
		"tied to random parts":       randomID(1, 300) + "_Acme-" + randomID(2, 300),
		"in a short token":           noise(1, 40) + "Acme" + noise(2, 40),
		"before a payload":           "forAcme" + noise(1, 900),
		"after a payload":            noise(1, 900) + "AcmeLogo",
		"beside a payload":           noise(1, 900) + " Acme " + noise(2, 900),
		"on a line after a payload":  lines + "\nAcmeCorporationOfAmerica\n",
		"on a line between payloads": lines + "\n" + noise(2, 20) + "Acme" + noise(3, 20) + "\n" + lines,
		"in the decoded text":        encode(strings.Repeat("some text ", 900) + "Acme" + strings.Repeat(" more text", 900)),
		"in decoded wrapped text":    wrap(encode(strings.Repeat("some text ", 90)+"Acme"+strings.Repeat(" more text", 90)), 76, "\n"),
	} {
		if got := countMatches(t, `Acme`, text); got != 1 {
			t.Errorf("%s: %d matches, want 1", name, got)
		}
	}
}

func TestAPatternForALongTokenCountsInsideAPayload(t *testing.T) {
	text := noise(1, 900) + "AKIA" + strings.ToUpper(randomID(2, 16)) + noise(3, 900)
	for _, pattern := range []string{`AKIA[A-Z0-9]{16}`, `[A-Za-z0-9+/]{40,}`, `AKIA\w+`} {
		if got := countMatches(t, pattern, text); got != 1 {
			t.Errorf("%s: %d matches, want 1", pattern, got)
		}
	}
}

func TestDecodingFromTheMiddleOfAPayloadFindsOnlyText(t *testing.T) {
	binary := func(seed byte) string {
		data, _ := base64.StdEncoding.DecodeString(noise(seed, 760))
		return string(data)
	}
	const opening = "twelve bytes"
	for name, c := range map[string]struct {
		content string
		want    int
	}{
		"noise after a line that reads as text": {binary(1) + opening + binary(2) + "Acme" + binary(3), 0},
		"text inside a binary":                  {binary(1) + opening + binary(2) + "Author: Jane Doe of Acme Corporation, Boston" + binary(3), 1},
		"a binary that opens as text":           {opening + binary(2) + "Acme" + binary(3), 1},
	} {
		text := wrap(base64.StdEncoding.EncodeToString([]byte(c.content)), 76, "\n")
		if got := countMatches(t, `Acme`, text); got != c.want {
			t.Errorf("%s: %d matches, want %d", name, got, c.want)
		}
	}
}
