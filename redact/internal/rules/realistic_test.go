package rules

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"devtool/redact/internal/match"
)

// realisticCase is a model-written file with a secret, or with a harmless look-alike.
// In Text, «kind» stands for a made value and «=text» for that text. The first is the one judged.
type realisticCase struct {
	Real       bool
	Path, Text string
}

var shapeOfKind = map[string]string{
	"hex16": "{h16}", "hex32": "{h32}", "hex40": "{h40}", "hex64": "{h64}", "hex128": "{h128}", "HEX40": "{h40}",
	"a32": "{a32}", "a40": "{a40}", "pw": "{a12-24}", "b64": "{b43}=", "aws": "{b40}", "uuid": "{h8}-{h4}-4{h3}-a{h3}-{h12}",
	"bcrypt": "$2b$12${a53}", "akia": "AKIA{U16}", "github": "ghp_{a36}", "npm": "npm_{a36}", "hf": "hf_{a34}",
	"anthropic": "sk-ant-api03-{u93}AA", "openai": "sk-proj-{u74}T3BlbkFJ{u74}", "stripe": "sk_live_51{a97}",
	"slack": "xoxb-{d12}-{d13}-{a24}", "sendgrid": "SG.{u22}.{u43}", "gocspx": "GOCSPX-{u28}",
}

func (m maker) value(kind string) string {
	words := strings.Fields("Marble Heron Kettle Orchard Violet Summit Copper Willow Tiger Meadow Rocket Autumn")
	m.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	switch kind {
	case "human":
		return words[0] + words[1] + strconv.Itoa(10+m.IntN(2000)) + "!"
	case "phrase":
		return strings.ToLower(strings.Join(words[:4], "-"))
	case "symbols":
		return m.withSigns("{a16-24}", "!#%*^_-+")
	case "django":
		return m.withSigns("{l50}", "!@#$%^&*(-_=+)")
	case "b64pw":
		return base64.StdEncoding.EncodeToString([]byte(m.fill("{a16}")))
	case "basic":
		return base64.StdEncoding.EncodeToString([]byte(m.fill("ci:{a20}")))
	case "HEX40":
		return strings.ToUpper(m.fill(shapeOfKind[kind]))
	}
	return m.fill(shapeOfKind[kind])
}

// withSigns puts a sign in about every fifth place, but not at an end.
func (m maker) withSigns(shape, signs string) string {
	text := []byte(m.fill(shape))
	for i := 1; i < len(text)-1; i++ {
		if m.IntN(5) == 0 {
			text[i] = signs[m.IntN(len(signs))]
		}
	}
	return string(text)
}

// isStopped fills the case with fresh values, and reports whether an error covers the judged line.
func (c realisticCase) isStopped(scanner *match.Scanner, m maker) bool {
	text := regexp.MustCompile("«.*?»").ReplaceAllStringFunc(c.Text, func(mark string) string {
		kind := strings.Trim(mark, "«»")
		if literal, ok := strings.CutPrefix(kind, "="); ok {
			return literal
		}
		return m.value(kind)
	})
	before, _, _ := strings.Cut(c.Text, "«")
	line := strings.Count(before, "\n") + 1
	return slices.ContainsFunc(scanner.Find(c.Path, []byte(text+"\n")), func(found match.Match) bool {
		return found.Rule.Action != match.Warn && found.Line <= line && line <= found.EndLine
	})
}

// No rule may be changed for a case of untuned.json, or its figure in the docs means nothing.
func TestRealisticSecretsAreStoppedAndLookalikesAreNot(t *testing.T) {
	const rounds, leastReal, mostHarmless = 10, 0.9, 0.05
	scanner, m := match.NewSet(Builtin()).NewScanner(), newMaker()
	for _, set := range []string{"tuned", "untuned"} {
		data, err := os.ReadFile("testdata/" + set + ".json")
		if err != nil {
			t.Fatal(err)
		}
		var cases []realisticCase
		if err := json.Unmarshal(data, &cases); err != nil {
			t.Fatal(err)
		}
		tried, stopped := map[bool]float64{}, map[bool]float64{}
		for _, c := range slices.Repeat(cases, rounds) {
			tried[c.Real]++
			if c.isStopped(scanner, m) {
				stopped[c.Real]++
			}
		}
		secrets, harmless := stopped[true]/tried[true], stopped[false]/tried[false]
		t.Logf("%s: stopped %.3f of %.0f secrets and %.3f of %.0f harmless cases",
			set, secrets, tried[true]/rounds, harmless, tried[false]/rounds)
		if secrets < leastReal || harmless > mostHarmless {
			t.Errorf("%s: that is under %.2f or over %.2f", set, leastReal, mostHarmless)
		}
	}
}
