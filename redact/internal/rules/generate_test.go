package rules

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/match"
)

// maker builds token-shaped text while the tests run, so that this repository holds none.
type maker struct{ *rand.Rand }

func newMaker() maker { return maker{rand.New(rand.NewPCG(1, 2))} }

// fill replaces each run of a shape with random bytes, and leaves other braces alone.
func (m maker) fill(text string) string { return fillWith(text, m.run) }

var runSpec = regexp.MustCompile(`^[abdhHglUuwxt=]\d+(-\d+|\+)?$`)

func fillWith(text string, with func(run) string) string {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "{")
		spec, after, _ := strings.Cut(rest, "}")
		out.WriteString(before)
		switch {
		case before == text:
			return out.String()
		case runSpec.MatchString(spec):
			out.WriteString(with(parseRun(shape(spec))))
			text = after
		default:
			out.WriteByte('{')
			text = rest
		}
	}
}

func (m maker) run(r run) string {
	text := make([]byte, r.least+m.IntN(min(r.most-r.least, 20)+1))
	for i := range text {
		allowed := r.class
		atEdge := i == 0 || i == len(text)-1
		if atEdge && r.class != ascii.Equals {
			allowed &= ascii.Alnum
		}
		for !allowed.Has(text[i]) {
			text[i] = byte(m.IntN(128))
		}
	}
	return string(text)
}

// marked takes «» out of a text, and returns what was between them.
func marked(text string) (plain string, secrets []string) {
	for _, part := range strings.Split(text, "«")[1:] {
		secret, _, _ := strings.Cut(part, "»")
		secrets = append(secrets, secret)
	}
	return strings.NewReplacer("«", "", "»", "").Replace(text), secrets
}

// example is a text in which each «secret» is to be found by the rule, and nothing else.
type example struct{ rule, path, text string }

func found(scanner *match.Scanner, path, text string) (all []string) {
	for _, m := range scanner.Find(path, []byte(text)) {
		all = append(all, m.Rule.ID+": "+text[m.Start:m.End])
	}
	return all
}

func (e example) mismatch(scanner *match.Scanner) string {
	text, want := marked(e.text)
	for i := range want {
		want[i] = e.rule + ": " + want[i]
	}
	if got := found(scanner, e.path, text); fmt.Sprint(got) != fmt.Sprint(want) {
		return fmt.Sprintf("%s: %q\n got %q\nwant %q", e.path, text, got, want)
	}
	return ""
}

func checkExamples(t *testing.T, rules []*match.Rule, examples []example) {
	t.Helper()
	scanner, m := match.NewSet(rules).NewScanner(), newMaker()
	for _, e := range examples {
		e.text = m.fill(e.text)
		if problem := e.mismatch(scanner); problem != "" {
			t.Error(problem)
		}
		// No probe may read out of range where a text is cut off.
		text, _ := marked(e.text)
		for cut := range min(len(text), 100) {
			scanner.Find(e.path, slices.Clip([]byte(text[cut:])))
			scanner.Find(e.path, slices.Clip([]byte(text[:len(text)-cut])))
		}
	}
}
