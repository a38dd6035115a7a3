package rules

import (
	"encoding/base32"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"math/big"
	"strings"
	"testing"

	"devtool/redact/internal/match"
)

func TestRulesHaveDistinctAliasesAndUsableAnchors(t *testing.T) {
	seen, sureRules := map[string]bool{}, 0
	for _, rule := range Builtin() {
		for _, anchor := range rule.Anchors {
			if len(anchor) < 3 {
				t.Errorf("%s: anchor %q is too short", rule.ID, anchor)
			}
		}
		if rule.ID == "" {
			continue
		}
		if seen[rule.ID] && !rule.Action.IsGuess() || !match.ValidAlias(rule.ID) || rule.Description == "" || rule.Pattern != nil {
			t.Errorf("%s is repeated, is no alias, has no description or needs compiling", rule.ID)
		}
		seen[rule.ID] = true
		if rule.Action == match.Redact {
			sureRules++
		}
	}
	if sureRules < 200 {
		t.Errorf("only %d sure rules", sureRules)
	}
}

// sample makes a token of a shape, marked, with the insides that its kind is checked for.
func (m maker) sample(id, text string) string {
	switch id {
	case "pypi-upload-token":
		return "«pypi-" + base64.RawURLEncoding.EncodeToString([]byte("\x02\x01\x08pypi.org\x02\x24")) + m.fill("{u140}»")
	case "nats-seed":
		seed, _ := base32.StdEncoding.DecodeString(text[:3] + strings.Map(toBase32, m.fill("{U53}")))
		seed = binary.LittleEndian.AppendUint16(seed[:34], crc16(seed[:34]))
		return "«" + strings.TrimRight(base32.StdEncoding.EncodeToString(seed), "=") + "»"
	}
	if context, secret, ok := strings.Cut(text, "|"); ok {
		return context + "«" + m.fill(secret) + "»"
	}
	return "«" + m.fill(text) + "»"
}

func toBase32(r rune) rune {
	if strings.ContainsRune("0189", r) {
		return 'Q'
	}
	return r
}

// cue is what the line must say for a token with a faint prefix to be sure.
func cue(id string) string {
	if checks(id).doubt != nil {
		return "api "
	}
	return ""
}

func eachShape(visit func(id, text string)) {
	for _, table := range tokenTables {
		for _, kind := range table {
			for text := range strings.FieldsSeq(kind.shapes) {
				visit(kind.id, text)
			}
		}
	}
}

func TestEveryTokenIsFoundWholeWhereverItStands(t *testing.T) {
	scanner, m := match.NewSet(Builtin()).NewScanner(), newMaker()
	eachShape(func(id, text string) {
		for _, place := range []string{"@", "see @.\n", `x = "@"`, "TOKEN=@\r\n", `{"log":"line\n@\n"}`, "<a>@</a>", "(@, 1)"} {
			line := cue(id) + strings.Replace(place, "@", m.sample(id, text), 1)
			if problem := (example{id, "a.txt", line}).mismatch(scanner); problem != "" {
				t.Error(problem)
			}
		}
	})
}

func TestNoTokenIsFoundCutShortInsideAWordOrAsAPlaceholder(t *testing.T) {
	scanner, m := match.NewSet(Builtin()).NewScanner(), newMaker()
	eachShape(func(id, text string) {
		token, _ := marked(m.sample(id, text))
		plain := strings.Replace(text, "|", "", 1)
		filled := func(filler string) string {
			return fillWith(plain, func(r run) string { return strings.Repeat(filler, r.least) })
		}
		short := fillWith(plain, func(r run) string { return m.run(run{r.class, r.least / 3, r.least / 3}) })
		for _, other := range []string{short, m.fill("{a300}") + token, filled("x"), filled("X"), filled("0")} {
			for _, hit := range scanner.Find("a.txt", []byte(other)) {
				if !hit.Rule.Action.IsGuess() {
					t.Errorf("%s found in %q", hit.Rule.ID, other)
				}
			}
		}
	})
}

func TestChanceHardlyEverMakesATokenLookLikeWords(t *testing.T) {
	scanner, m := match.NewSet(Builtin()).NewScanner(), newMaker()
	tried, missed := 0, 0
	eachShape(func(id, text string) {
		for range 40 {
			tried++
			if (example{id, "a.txt", cue(id) + m.sample(id, text)}).mismatch(scanner) != "" {
				missed++
			}
		}
	})
	if missed*2000 > tried {
		t.Errorf("missed %d of %d", missed, tried)
	}
}

func TestEveryVendorKeyNeedsItsNameAndItsShape(t *testing.T) {
	var examples []example
	for _, kind := range vendorKinds {
		for names := range strings.FieldsSeq(string(kind.names)) {
			name := strings.ToUpper(strings.ReplaceAll(names, "+", "_")) + "_SECRET"
			for value := range strings.FieldsSeq(string(kind.shapes)) {
				examples = append(examples,
					example{kind.id, "a.py", name + ` = "«` + value + `»"`},
					example{"", "a.py", name + `_ID = "` + value + `"`},
					example{"generic-secret", "a.py", name + ` = "«` + value + `!{a9}»"`})
			}
		}
	}
	checkExamples(t, Builtin(), examples)
}

// These are spelled apart from the tables, as their makers show them.
func TestWellKnownTokensInUse(t *testing.T) {
	bedrockLogin := base64.StdEncoding.EncodeToString([]byte(newMaker().fill("ci-at-{d12}:{b59}=")))
	checkExamples(t, Builtin(), []example{
		{"github-pat", "a.sh", "git clone https://me:«ghp_{a36}»@github.com/a/b"},
		{"github-pat", "a.sh", `curl -H "Authorization: Bearer «ghp_{a36}»"`},
		{"github-pat", "package-lock.json", `"resolved": "https://«ghp_{a36}»@github.com/a"`},
		{"github-fine-grained-pat", ".env", "GH=«github_pat_11{U20}_{a59}»"},
		{"gitlab-pat", ".env", "T=«glpat-{u20}»"},
		{"openai-api-key", "a.py", `OpenAI(api_key="«sk-proj-{u74}T3BlbkFJ{u74}»")`},
		{"openai-api-key", "a.py", `k = "«sk-{a20}T3BlbkFJ{a20}»"`},
		{"openai-api-key", "a.py", `k = "«sk-service-billing-bot-{a20}T3BlbkFJ{a20}»"`},
		{"openai-api-key", "a.md", "my-key-«sk-{a20}T3BlbkFJ{a20}»"},
		{"gemini-api-key", "a.js", "new GoogleGenerativeAI('«AQ.Ab8RN6{u44}»')"},
		{"supabase-access-token", "a.sh", "supabase login --token «sbp_v0_{h40}»"},
		{"aws-bedrock-api-key", ".env", "AWS_BEARER_TOKEN_BEDROCK=«ABSK" + bedrockLogin + "»"},
		{"slack-session-cookie", "a.json", `"d": "«xoxd-{a20}/{a40}+{a60}==»"`},
		{"slack-session-cookie", "a.json", `"d": "«xoxd-{a20}%2F{a40}%2B{a60}%3D%3D»"`},
		{"slack-session-cookie", "a.json", `"d": "«xoxd-{a80}%2F{a40}%2B{a30}%3D»"`},
		{"salesforce-access-token", "a.sh", "curl -H 'Authorization: Bearer «00D5g000004{a4}!AQ{a40}.{a30}_{a22}»'"},
		{"microsoft-teams-webhook", "a.ps1", "https://outlook.office.com/webhook/«{g36}@{g36}/IncomingWebhook/{h32}/{g36}»"},
		{"microsoft-workflow-url", "a.yml", "https://a.logic.azure.com/workflows/{h32}/triggers/manual/paths/invoke?sv=1.0&sig=«{u43}»"},
		{"anthropic-api-key", ".env", "ANTHROPIC_API_KEY=«sk-ant-usr-{u93}AA»"},
		{"anthropic-api-key", ".env", "ANTHROPIC_API_KEY=«sk-ant-api03-{u93}AA»"},
		{"slack-bot-token", "a.yml", "token: «xoxb-1234567890-1234567890123-{a24}»"},
		{"slack-user-token", "a.yml", "token: «xoxp-{d12}-{d12}-{d13}-{h32}»"},
		{"slack-webhook-url", "a.yml", "url: https://hooks.slack.com/services/«T{U10}/B{U10}/{a24}»"},
		{"stripe-access-token", "a.rb", "Stripe.api_key = '«sk_live_51{a97}»'"},
		{"aws-secret-access-key", "credentials", "aws_secret_access_key = «{b40}»"},
		{"aws-secret-access-key", "a.js", "secretAccessKey: '«{b40}»',"},
		{"azure-account-key", "a.json", `"AccountName=a;AccountKey=«{b86}==»;EndpointSuffix=core.windows.net"`},
		{"token-lookalike", "google-services.json", `"current_key": "«AIza{u35}»"`},
		{"token-lookalike", "README.md", "«AKIA" + "IOSFODNN7EXAMPLE»"},
		{"token-lookalike", "README.md", "«ghp_" + "abcdefghijklmnopqrstuvwxyz0123456789»"},
		{"token-lookalike", "a.log", "cache hit: «key-{h32}»"},
		{"", "a.txt", "EAA{a40}AAAAAA{a60}"},
		{"", "a.css", ".sk-proj-list-item-with-a-very-long-class-name-for-the-header {}"},
		{"", "a.py", "if context.api_live.fetch_the_current_state_of_every_open_session():"},
		{"", "a.py", "persona_production_settings_for_the_identity_checks_v2 = 1"},
		{"", "a.py", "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()"},
		{"", "a.svg", "{b60}/AKIA{U16}+{b60}"},
		{"", "a.txt", "pypi-AgE{u100} SUA{U55}"},
	})
}

func TestAnAWSSecretIsFoundByTheIDBeforeIt(t *testing.T) {
	got := found(match.NewSet(Builtin()).NewScanner(), "keys.csv", newMaker().fill("AKIA{U16},{b40}\n"))
	if len(got) != 2 || !strings.HasPrefix(got[1], "aws-secret-access-key") {
		t.Errorf("got %q", got)
	}
}

func TestARightChecksumOutweighsLookingMadeUp(t *testing.T) {
	body := "abcdefghijklmnopqrstuvwxyzABCD"
	sum := strings.Map(func(r rune) rune { // big.Int puts small letters first
		if r > '9' {
			return r ^ 0x20
		}
		return r
	}, big.NewInt(int64(crc32.ChecksumIEEE([]byte(body)))).Text(62))
	checkExamples(t, Builtin(), []example{
		{"github-pat", "a", "«ghp_" + body + strings.Repeat("0", 6-len(sum)) + sum + "»"},
		{"token-lookalike", "a", "«ghp_" + body + "EFGHIJ»"},
	})
}

func TestCRC16IsXMODEM(t *testing.T) {
	if got := crc16([]byte("123456789")); got != 0x31C3 {
		t.Errorf("got %#x", got)
	}
}
