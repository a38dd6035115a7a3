package excerpt

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"devtool/redact/internal/match"
)

// excerptOf shows the secret marked «so». Other matches are marked ‹so›.
func excerptOf(marked string) (excerpt, name string) {
	var text []byte
	var secret match.Span
	var matched []match.Span
	start := 0
	for _, r := range marked {
		switch r {
		case '«', '‹':
			start = len(text)
		case '»':
			secret = match.Span{Start: start, End: len(text)}
			matched = append(matched, secret)
		case '›':
			matched = append(matched, match.Span{Start: start, End: len(text)})
		default:
			text = utf8.AppendRune(text, r)
		}
	}
	shown, word := New(text, matched).Around(nil, secret)
	return string(shown), string(word)
}

func TestAnExcerptShowsThePlaceAndNoValue(t *testing.T) {
	for _, test := range []struct{ about, text, want, name string }{
		{"a setting", "a\r\n\tDB_PASSWORD = '«horse»' \r\nb", "DB_PASSWORD = '****'", "DB_PASSWORD"},
		{"a URL", "url: postgres://app:«x7»@db.corp.io/main", "url: postgres://app:****@db.corp.io/main", "app"}, // devtool:allow
		{"a header", "Authorization: Bearer «abc»", "Authorization: Bearer ****", "Bearer"},
		{"other matches", "‹Jane Doe› has «abc», and ‹Müller› too", "**** has ****, and **** too", "has"},
		{"a match as the name", "‹Jane›: «abc»", "****: ****", ""},
		{"the value again", "«horse» or myhorses", "**** or ****", ""},
		{"another line's value", "pin ‹horse staple›\nlogin staple «abc»", "login **** ****", ""},
		{"what no rule matched", "hunter2 qWxZrTpLk s3 «abc» 12-34", "**** **** s3 **** ****", "s3"},
		{"a plain value with a credential's name", `"pwd": "my horse", id=«abc» --pass mule`, `"pwd": "****", id=**** --pass ****`, "id"},
		{"several lines", "pem = \"«BEGIN\nabc\nEND»\";\nnext", `pem = "****";`, "pem"},
		{
			"a long line", strings.Repeat("word ", 50) + "«abc»" + strings.Repeat(" wördy", 50),
			"..." + strings.Repeat("word ", 12) + "****" + strings.Repeat(" wördy", 4) + " ...", "word",
		},
	} {
		if got, name := excerptOf(test.text); got != test.want || name != test.name {
			t.Errorf("%s: got %q named %q, want %q named %q", test.about, got, name, test.want, test.name)
		}
	}
}

func TestNoPieceOfAnyMatchIsShown(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 3))
	filler := func() (text string) {
		pieces := []string{" ", "name", "key", "=", `"`, ":", "é", "/", "\n", "-", `\`, "‹Q›", "‹Q Q\nQ›", "‹" + strings.Repeat("Q ", 90) + "›"}
		for range random.IntN(60) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 3000 {
		text := filler() + "«QQ»" + filler()
		if got, name := excerptOf(text); strings.ContainsAny(got+name, "Q\n\ufffd") || !strings.Contains(got, mask) {
			t.Fatalf("%q shows as %q", text, got)
		}
	}
}
