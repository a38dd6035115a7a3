package rules

import (
	"bytes"
	"net/url"
	"strings"

	"devtool/redact/internal/match"
)

// probeURL finds the password before a host.
func probeURL(t *match.Text, anchor match.Span) {
	data := t.Data
	colon, sign, end := -1, -1, anchor.End
	for limit := min(len(data), end+2*lineReach); end < limit && !endsAuthority(data[end], sign >= 0 || colon < 0); end++ {
		if data[end] == '@' {
			sign = end
		} else if data[end] == ':' && colon < 0 {
			colon = end
		}
	}
	if port := digit.skip(data, colon+1, 6); colon < 0 || port > colon+1 && oneOf(byteAt(data, port), "?#,;") {
		return
	}
	if sign < colon || sign+1 == end || !alnum.at(data, anchor.Start-1) {
		return
	}
	reportLogin(t, urlPassword, data[anchor.End:colon], span(colon+1, sign), data[sign+1:end])
}

// endsAuthority lets a password hold the signs that people leave unescaped.
func endsAuthority(b byte, outsidePassword bool) bool {
	if c := classes[b]; c&(otherSign|plusSlash) == 0 {
		return c&(space|quote) != 0 || c == 0
	}
	return oneOf(b, `/\<>`) || outsidePassword && oneOf(b, "?,;")
}

// probeDSN finds the login before @tcp(host), as Go's MySQL driver has it.
func probeDSN(t *match.Text, anchor match.Span) {
	login := t.Data[(visible&^quote).skipBack(t.Data, anchor.Start, 128):anchor.Start]
	if i := bytes.Index(login, []byte("://")); i >= 0 {
		return // probeURL has it
	}
	if user, password, ok := bytes.Cut(login, []byte(":")); ok {
		host, _, _ := bytes.Cut(lineAfter(t.Data, anchor.End), []byte(")"))
		reportLogin(t, connectionString, user, span(anchor.Start-len(password), anchor.Start), host)
	}
}

// anyone holds the names that stand for any user.
const anyone list = " user username login foo me you "

// isPlainLabel finds user:password, which shows where a login goes.
func isPlainLabel(t *match.Text, user, password []byte) bool {
	shown := anyone.has(lowered(user)) || languageOf(t.Path) == prose || isTestCode(t.Path)
	return shown && (isLabel(password) || isDescription(password) || digit.covers(password) && isCounting(password)) || hasAt(password, 0, "x-oauth-")
}

func isTooPlain(t *match.Text, password []byte) bool {
	return len(password) < 6 && isStock(password) && (!factoryPasswords.has(string(password)) || languageOf(t.Path) == prose)
}

// reportLogin is sure of a password unless it is of the kind that examples and
// throwaway servers have.
func reportLogin(t *match.Text, rule *match.Rule, user []byte, password match.Span, host []byte) {
	text := t.Bytes(password)
	if plain, err := url.PathUnescape(string(text)); err == nil {
		text = []byte(plain)
	}
	isSyntax := hasAt(user, 0, "[") || bytes.ContainsAny(t.Bytes(password), "{}[]|") || hasAt(text, 0, "(") || isPlainLabel(t, user, text)
	if len(text) < 4 || isSyntax || isPlaceholder(text) || isReference(text) || isName(text) || isTooPlain(t, text) {
		return
	}
	madeUp := isStock(text) || isLabel(text) || bytes.EqualFold(user, text) || isTest(t.Path) && oddness(text) < 0.4
	// A plain word is a real password only for a real user of a real server.
	inUse := len(text) >= 6 && isRealHost(host) && !anyone.has(lowered(user)) && !bytes.ContainsAny(text, ":_")
	if madeUp || !isStrong(text) && !inUse {
		rule = guessedPassword
	}
	reportUnknown(t, rule, password)
}

func isRealHost(host []byte) bool {
	const (
		madeUp   list = " example localhost domain your myhost hostname host.com server.com foo bar.com contoso acme.com "
		reserved list = " .test .invalid .local .tld "
	)
	name, _, _ := strings.Cut(lowered(host), ":")
	return strings.Contains(name, ".") && (alnum | dot | dash).covers([]byte(name)) && !madeUp.inside(name) && !reserved.ends(name) &&
		!strings.HasPrefix(name, "127.") && name != "0.0.0.0"
}

// inConnectionString reports whether a password=... is one of several
// settings that name a server, and returns that server.
func inConnectionString(data []byte, name match.Span) (host []byte, ok bool) {
	if !oneOf(byteAt(data, name.Start-1), ";&? \"'") || byteAt(data, name.End) != '=' || byteAt(data, name.Start-2) == ',' { // or a call's arguments
		return nil, false
	}
	line := bytes.ToLower(append(bytes.Clone(lineBefore(data, name.Start)), lineAfter(data, name.Start)...))
	for _, key := range [...]string{"server=", "data source=", "host=", "jdbc:"} {
		if _, rest, found := bytes.Cut(line, []byte(key)); found {
			if _, address, isURL := bytes.Cut(rest, []byte("//")); isURL && key == "jdbc:" {
				rest = address
			}
			rest = bytes.TrimPrefix(rest, []byte("tcp:"))
			return rest[:(alnum|dot|dash).skip(rest, 0, len(rest))], true
		}
	}
	return nil, false
}

// probeSAS finds the signature that makes an Azure storage address a credential.
func probeSAS(t *match.Text, anchor match.Span) {
	signature := span(anchor.End, equals.skip(t.Data, base64Std.skip(t.Data, anchor.End, 44), 1))
	if text := t.Bytes(signature); shape("{b43}=").fits(text) && startsWord(t.Data, anchor.Start) && isRandom(text) && !isFiller(text) &&
		bytes.Contains(nearby(t.Data, anchor.Start, 2*lineReach), []byte("sv=20")) {
		report(t, azureSAS, signature)
	}
}
