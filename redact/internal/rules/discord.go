package rules

import (
	"bytes"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
)

const discordBotToken = "discord-bot-token"

// A Discord bot token has no prefix: it is the bot's id in base64, a time and a
// signature, with dots between them.
const (
	discordID   shape = "{a24-26}"
	discordRest shape = ".{u6}.{u27-40}"
)

// discordAnchors are the ways in which a token's first dot can look. Before it
// stands the last base64 digit of an id of 18 or 19 digits. After it stands G
// in a token made since 2022, and X or Y in one from the three years before.
var discordAnchors = [...]string{
	"A.G", "Q.G", "g.G", "w.G", "x.G", "y.G", "z.G", "0.G", "1.G", "2.G", "3.G", "4.G", "5.G",
	"w.X", "x.X", "y.X", "z.X", "0.X", "1.X", "2.X", "3.X", "4.X", "5.X",
	"w.Y", "x.Y", "y.Y", "z.Y", "0.Y", "1.Y", "2.Y", "3.Y", "4.Y", "5.Y",
}

// findDiscordTokens lets the rule find a token that has no name beside it.
func findDiscordTokens(rule *match.Rule) {
	const documentedBot = "MTk4NjIyNDgzNDcxOTI1MjQ4"
	rule.Anchors = discordAnchors[:]
	rule.Probe = func(t *match.Text, anchor match.Span) {
		token, found := discordTokenAround(t.Data, anchor.Start+1)
		if !found {
			return
		}
		text := t.Bytes(token)
		signature := text[bytes.LastIndexByte(text, '.')+1:]
		switch {
		case literal.IsFiller(signature):
			return
		case ascii.HasAt(text, 0, documentedBot), literal.IsExample(text), literal.IsCounting(signature), isWords(signature):
			report(t, lookalike, token)
		default:
			report(t, rule, token)
		}
	}
}

// discordTokenAround matches a token, as a whole word, around its first dot.
func discordTokenAround(data []byte, firstDot int) (token match.Span, found bool) {
	const shortestID = 18
	token.Start = discordID.backward(data, firstDot)
	if token.Start < 0 {
		return token, false
	}
	if ascii.IsEscape(data, token.Start) {
		token.Start++
	}
	token.End = discordRest.forward(data, firstDot)
	if token.End < 0 || !ascii.StartsWord(data, token.Start) || ascii.Base64URL.At(data, token.End) {
		return token, false
	}
	id := decodeBase64(data[token.Start:firstDot])
	return token, len(id) >= shortestID && ascii.Digit.Covers(id)
}
