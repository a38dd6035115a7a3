package rules

import (
	"encoding/base64"
	"testing"
)

func TestADiscordTokenNeedsNoName(t *testing.T) {
	m := newMaker()
	botID := func(digits string) string { return base64.RawStdEncoding.EncodeToString([]byte(m.fill(digits))) }
	examples := []example{
		{"", "a.py", `run("` + botID("1{d18}") + `.GXXXXX.XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX")`},
		{"", "a.py", `run("` + botID("user{l14}0") + `.G{u5}.{u38}")`},
		{"", "a.py", `run("{a8}` + botID("1{d18}") + `.G{u5}.{u38}")`},
		{"", "a.go", "defaultConnectionPoolConfig.Global.maximumIdleConnectionsPerRemoteHost"},
		{"token-lookalike", "a.md", "«" + botID("1{d18}") + ".G{u5}.abcdefghijklmnopqrstuvwxyz0123456789»"},
	}
	for _, last := range "0123456789" {
		for _, token := range []string{
			botID("1{d17}"+string(last)) + ".G{u5}.{u38}",
			botID("9{d16}"+string(last)) + ".G{u5}.{u38}",
			botID("8{d16}"+string(last)) + ".Y{u5}.{u27}",
			botID("6{d16}"+string(last)) + ".X{u5}.{u27}",
		} {
			examples = append(examples,
				example{discordBotToken, "bot.py", `client.run("«` + token + `»")`},
				example{discordBotToken, "a.json", `{"log": "started\n«` + token + `»"}`},
				example{discordBotToken, ".env", "BOT_SECRET=«" + token + "»"})
		}
	}
	checkExamples(t, Builtin(), examples)
}
