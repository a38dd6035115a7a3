package guess

import (
	"strings"
	"testing"

	"devtool/redact/internal/match"
)

var examplesByReason = map[string][]example{
	"the value looks machine-made": {
		{".env", "JWT_SECRET=«‹HEX›»"},
		{".env", "WEATHER_KEY=«‹HEX›»"},
		{"appsettings.json", "\"Jwt\": {\n  \"Key\": \"«‹KEY›»\"\n}"},
		{"src/main/java/com/example/Db.java", `String password = "«‹PW›»";`},
		{"docs/runbook.md", "```\nexport API_TOKEN=«‹KEY›»\n```"},
	},
	"the value looks like a password that a person chose": {{"prod.yml", "password: «‹HUMAN›»"}, {"app.ini", "password = «heron1987»"}},
	"the value looks like a passphrase":                   {{".env", "ADMIN_PASSWORD=«‹PHRASE›»"}},

	"the file is a test or a fixture": {
		{"tests/fixtures/login.json", `{"token": "«‹KEY›»"}`},
		{"e2e/login.ts", `const password = "«‹HUMAN›»"`},
		{"src/auth.rs", "#[cfg(test)]\nmod tests {\n  const TOKEN: &str = \"«‹KEY›»\";\n}"},
	},
	"the file is an example": {{".env.example", "API_KEY=«‹KEY›»"}, {"config.yml.dist", "password: «‹PW›»"}},
	"it is in a sample of the documentation": {
		{"docs/auth.md", "```sh\nexport API_TOKEN=«‹KEY›»\n```"},
		{"api.yml", "example:\n  user:\n    password: «‹PW›»\n"},
		{"client.ts", "/**\n * connect({ token: \"«‹KEY›»\" })\n */"},
	},
	"the name says too little": {
		{"data.json", `{"key": "«‹KEY›»"}`},
		{"s.yaml", "kind: Secret\ndata:\n  username: «‹BASE64›»\n"},
	},
	"the name says that it is for a test or an example": {{"app.py", `DEMO_API_KEY = "«‹KEY›»"`}},
	"the value says that it is made up": {
		{"compose.yml", "SA_PASSWORD: «Str0ng!Passw0rd»"},
		{"app.yml", "password: «Admin1234!»"},
		{"app.py", `api_key = "«abcdefgh‹KEY›»"`},
	},
	"the value is a throwaway server's": {{"docker-compose.yml", "MINIO_ROOT_PASSWORD: «minio123»"}},
	"its line gives it as an example":   {{"form.html", `For example, token=«‹KEY›»`}},
	"it is made to be published": {
		{".env", "NEXT_PUBLIC_MAP_TOKEN=«‹KEY›»"},
		{".gitconfig", "signingkey = «3AA5C34371567BD2»"},
		{"site.js", `algolia: { apiKey: "«‹HEX›»", indexName: "docs" }`},
	},
}

func TestEachSignMakesItsExamplesLikely(t *testing.T) { checkGrounds(t, signs[:], match.Likely) }

func TestEachDoubtKeepsItsExamplesAGuess(t *testing.T) { checkGrounds(t, doubts[:], match.Warn) }

func checkGrounds(t *testing.T, grounds []ground, want match.Action) {
	for _, g := range grounds {
		if len(examplesByReason[g.reason]) == 0 {
			t.Errorf("%q has no example", g.reason)
		}
		for _, e := range examplesByReason[g.reason] {
			e.check(t, func(m match.Match) string {
				if m.Rule.Action != want || !strings.HasSuffix(m.Why.Reason, g.reason) {
					return m.Rule.Action.String() + ": " + m.Why.Reason
				}
				return ""
			})
		}
	}
}

func TestAPlainWordIsOnlyAGuess(t *testing.T) {
	for _, e := range []example{
		{".env", "DB_PASSWORD=«marzipan»"},
		{"s.yaml", "kind: Secret\ndata:\n  password: «bWFyemlwYW4=»\n"},
		{"values.yaml", "password: «postgres-admin»"},
	} {
		e.check(t, func(m match.Match) string {
			if m.Rule.Action != match.Warn {
				return m.Why.Reason
			}
			return ""
		})
	}
}
