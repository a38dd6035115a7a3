package rules

import (
	"bytes"
	"unicode/utf8"

	"devtool/redact/internal/match"
)

func probeBasic(t *match.Text, anchor match.Span) {
	end := equals.skip(t.Data, base64Std.skip(t.Data, anchor.End, longestRun), 2)
	if startsWord(t.Data, anchor.Start) {
		reportEncodedLogin(t, basicAuth, span(anchor.End, end))
	}
}

// reportEncodedLogin reports the base64 of user:password, and whether it was that.
func reportEncodedLogin(t *match.Text, rule *match.Rule, encoded match.Span) bool {
	text := t.Bytes(encoded)
	if len(text) < 8 || len(text)%4 == 1 || !(base64Std | equals).covers(text) {
		return false
	}
	login := decodeBase64(text)
	user, password, found := bytes.Cut(login, []byte(":"))
	if !found || !utf8.Valid(login) || bytes.ContainsFunc(login, func(r rune) bool { return r < ' ' && r != '\n' }) {
		return false
	}
	if len(password) <= 1 || string(password) == "x-oauth-basic" { // the user is an API key
		password = user
	}
	if isStock(password) || isPlaceholder(password) || len(password) < 6 || isTest(t.Path) && !isRandom(password) || bytes.Equal(user, password) && !isRandom(user) {
		rule = guessedPassword
	}
	report(t, rule, encoded)
	return true
}

func probeBearer(t *match.Text, anchor match.Span) {
	if startsWord(t.Data, anchor.Start) {
		reportBearer(t, anchor.End)
	}
}

// reportBearer judges what follows the scheme of an Authorization header.
func reportBearer(t *match.Text, at int) {
	const digits = base64URL | plusSlash | dot | tilde
	end := digits.skip(t.Data, at, longestRun)
	for end > at && end-at < longestRun && oneOf(byteAt(t.Data, end), "%|:!") && alnum.at(t.Data, end+1) {
		end = digits.skip(t.Data, end+1, longestRun)
	}
	shortened := hasAt(t.Data, end-3, "...")
	token := span(at, equals.skip(t.Data, dot.skipBack(t.Data, end, end-at), 2))
	switch text := t.Bytes(token); {
	case len(text) < 10 || shortened || isPlaceholder(text) || !isRandom(text) || oneOf(byteAt(t.Data, token.End), "(["):
	case len(text) < 20 || isCounting(text) || isExample(text) || classesIn(text)&digit == 0 && oddness(text) < 0.5:
		reportUnknown(t, guessedToken, token)
	default:
		reportUnknown(t, bearerToken, token)
	}
}
