package guess

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"devtool/redact/internal/assignment"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

// example is a file in which «…» marks each value to be found. Values are made while the test runs,
// so that this repository holds none. They are written as ‹PW›, ‹KEY› and the others in fill.
type example struct{ path, text string }

func newScanner() *match.Scanner {
	noClaim := func(*match.Text, assignment.Assignment, naming.Kind) bool { return false }
	return match.NewSet(Rules(noClaim)).NewScanner()
}

// fill returns the text with its values made and its marks gone, and the marked values.
func (e example) fill(random *rand.Rand) (text string, marked []string) {
	const alnum, hex = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", "0123456789abcdef"
	of := func(alphabet string, n int) string {
		made := make([]byte, n)
		for i := range made {
			made[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(made)
	}
	text = strings.NewReplacer(
		"‹PW›", of(alnum, 17)+"7",
		"‹KEY›", of(alnum, 39)+"7",
		"‹HEX›", of(hex, 32),
		"‹UUID›", strings.Join([]string{of(hex, 8), of(hex, 4), of(hex, 4), of(hex, 4), of(hex, 12)}, "-"),
		"‹SIGNS›", of(alnum, 8)+"(7$&"+of(alnum, 8)+"%(#"+of(alnum, 8),
		"‹HUMAN›", "MarbleHeron"+of("56789", 2)+"!",
		"‹PHRASE›", "marble-heron-kettle-orchard",
		"‹BASE64›", base64.StdEncoding.EncodeToString([]byte(of(alnum, 17)+"7\n")),
	).Replace(e.text)
	for _, part := range strings.Split(text, "«")[1:] {
		value, _, _ := strings.Cut(part, "»")
		marked = append(marked, value)
	}
	return strings.NewReplacer("«", "", "»", "").Replace(text), marked
}

// check wants exactly the marked values found, each as judge says, also with CRLF line ends.
func (e example) check(t *testing.T, judge func(match.Match) (problem string)) {
	t.Helper()
	scanner := newScanner()
	text, want := e.fill(rand.New(rand.NewPCG(1, 2)))
	for _, saved := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
		var got []string
		for _, m := range scanner.Find(e.path, []byte(saved)) {
			got = append(got, saved[m.Start:m.End])
			if problem := judge(m); problem != "" {
				t.Errorf("%s: %q: %s", e.path, e.text, problem)
			}
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: %q\n got %q\nwant %q", e.path, saved, got, want)
		}
	}
	// No place may read out of range where a text is cut off.
	for cut := range len(text) {
		scanner.Find(e.path, slices.Clip([]byte(text[cut:])))
		scanner.Find(e.path, slices.Clip([]byte(text[:cut])))
	}
}
