package rules

import (
	"bytes"
	"unicode/utf8"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/guess"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
)

func probeBasic(t *match.Text, anchor match.Span) {
	end := ascii.Equals.Skip(t.Data, ascii.Base64Std.Skip(t.Data, anchor.End, longestRun), len("=="))
	if ascii.StartsWord(t.Data, anchor.Start) {
		reportEncodedLogin(t, basicAuth, span(anchor.End, end))
	}
}

// reportEncodedLogin reports the base64 of user:password, and whether it was that.
func reportEncodedLogin(t *match.Text, rule *match.Rule, encoded match.Span) bool {
	user, password, ok := decodeLogin(t.Bytes(encoded))
	switch {
	case !ok:
		return false
	case isSampleLogin(t, user, password):
		guess.Sample(t, "encoded login", encoded)
	default:
		report(t, rule, encoded)
	}
	return true
}

func decodeLogin(text []byte) (user, password []byte, ok bool) {
	const shortest = 8
	if len(text) < shortest || len(text)%4 == 1 || !(ascii.Base64Std | ascii.Equals).Covers(text) {
		return nil, nil, false
	}
	login := decodeBase64(text)
	user, password, found := bytes.Cut(login, []byte(":"))
	if len(password) <= 1 || string(password) == "x-oauth-basic" { // the user is an API key
		password = user
	}
	hasControls := bytes.ContainsFunc(login, func(r rune) bool { return r < ' ' && r != '\n' })
	return user, password, found && utf8.Valid(login) && !hasControls
}

func isSampleLogin(t *match.Text, user, password []byte) bool {
	switch {
	case len(password) < usualPassword, literal.IsStock(password), literal.IsPlaceholder(password):
		return true
	case literal.IsRandom(password):
		return false
	}
	return filekind.IsTest(t.Path) || bytes.Equal(user, password)
}

func probeBearer(t *match.Text, anchor match.Span) {
	if ascii.StartsWord(t.Data, anchor.Start) {
		reportBearer(t, anchor.End)
	}
}

// claimScheme handles an Authorization header's other schemes, if one starts at a place.
func claimScheme(t *match.Text, at int) bool {
	const schemes ascii.List = " token bot apikey api-key key ssws oauth splunk "
	end := (ascii.Letter | ascii.Dash).Skip(t.Data, at, len("api-key")+1)
	if ascii.ByteAt(t.Data, end) != ' ' || !schemes.Has(ascii.Lowered(t.Data[at:end])) {
		return false
	}
	reportBearer(t, end+1)
	return true
}

// reportBearer judges what follows the scheme of an Authorization header.
func reportBearer(t *match.Text, at int) {
	const shortest, shortestSure = 10, 20
	token, shortened := bearerAt(t.Data, at)
	text := t.Bytes(token)
	switch {
	case len(text) < shortest, shortened, ascii.OneOfAt(t.Data, token.End, "(["):
	case literal.IsPlaceholder(text), !literal.IsRandom(text):
	case len(text) < shortestSure, literal.IsCounting(text), literal.IsExample(text), !ascii.Digit.In(text) && !literal.IsNoise(text):
		guess.Token(t, "Authorization header", token)
	default:
		reportUnknown(t, bearerToken, token)
	}
}

// bearerAt reads a token, which may have a few signs between its parts, and says whether "..." ends it.
func bearerAt(data []byte, at int) (token match.Span, shortened bool) {
	const digits = ascii.Base64URL | ascii.PlusSlash | ascii.Dot | ascii.Tilde
	end := digits.Skip(data, at, longestRun)
	for end > at && end-at < longestRun && ascii.OneOfAt(data, end, "%|:!") && ascii.Alnum.At(data, end+1) {
		end = digits.Skip(data, end+1, longestRun)
	}
	withoutDots := ascii.Dot.SkipBack(data, end, end-at)
	return span(at, ascii.Equals.Skip(data, withoutDots, len("=="))), ascii.HasBefore(data, end, "...")
}
