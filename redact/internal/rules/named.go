package rules

import (
	"bytes"

	"devtool/redact/internal/match"
)

// probeName judges the value that is given to a name with a telling word in it.
func probeName(t *match.Text, keyword match.Span) {
	a, ok := assignmentAt(t, keyword)
	if !ok || !a.numbers && !mayBeSecret(t, keyword, t.Bytes(a.value)) {
		return
	}
	name, value := t.Bytes(a.name), t.Bytes(a.value)
	kind := kindOfName(name)
	if kind == plainName || reportStructured(t, a, kind) {
		return
	}
	rule := vendorRule(name, value)
	if rule == nil {
		rule = guessFor(kind, name, value)
	}
	if rule == nil && kind == passwordName && isWeakLogin(t, a) {
		rule = guessedPassword
	}
	if rule == nil || isPlaceholder(value) && (rule != lookalike || isFiller(value)) || isReference(value) || isHash(value) || !a.holds(t) {
		return
	}
	if rule.Action != match.Warn || !isTranslation(t.Path) || len(value) >= 20 && isStrong(value) {
		reportUnknown(t, rule, a.value)
	}
}

// mayBeSecret is the quick way out for the commonest keywords, which data has
// on every line: what they name is never short or a phrase.
func mayBeSecret(t *match.Text, keyword match.Span, value []byte) bool {
	switch toLower(t.Data[keyword.Start]) {
	case 'k', 't', 'c': // key, token, credential
		return len(value) >= 8 && (visible.covers(value) || value[0] == '{') && (len(value) >= 12 || classesIn(value)&digit != 0)
	}
	return true
}

// reportStructured handles the values whose surroundings or insides say more
// than their names, and reports whether this was one.
func reportStructured(t *match.Text, a assignment, kind nameKind) bool {
	const schemes list = " token bot apikey api-key key ssws oauth splunk "
	_, last := lastWord(t.Bytes(a.name))
	switch last := lowered(last); {
	case a.numbers, a.quoted && isEscapedBytes(t.Bytes(a.value)):
		// Tests of ciphers are full of these, under the plain name of key.
		if a.link == assigned && (kind > faintName && kind != tokenName || last == "key") && !isTest(t.Path) {
			report(t, guessedKey, a.value)
		}
		return true
	case last == "authorization" && a.link != adjacent:
		end := (letter | dash).skip(t.Data, a.value.Start, 8)
		if byteAt(t.Data, end) == ' ' && schemes.has(lowered(t.Data[a.value.Start:end])) {
			reportBearer(t, end+1)
			return true
		}
	case last == "auth" && a.holds(t):
		if user, password, ok := bytes.Cut(t.Bytes(a.value), []byte(":")); ok && word.covers(user) && word.covers(password) {
			guessPassword(t, span(a.value.End-len(password), a.value.End))
			return true
		}
		return reportEncodedLogin(t, registryAuth, a.value)
	case kind >= keyName && a.quoted && t.Data[a.value.Start] == '{':
		if inner, ok := denseRun(t.Data, a.value); ok && a.holds(t) {
			reportUnknown(t, guessedToken, inner)
			return true
		}
	case kind == passwordName && !a.quoted:
		if host, ok := inConnectionString(t.Data, a.name); ok && a.holds(t) {
			reportLogin(t, connectionString, nil, a.value, host)
			return true
		}
	}
	return false
}

// denseRun finds the random part of a token that is written as an object.
func denseRun(data []byte, object match.Span) (run match.Span, ok bool) {
	for at := object.Start; at < object.End; at = run.End + 1 {
		if run = span(at, base64URL.skip(data, at, object.End-at)); run.Len() >= 24 && isDense(data[run.Start:run.End]) {
			return run, true
		}
	}
	return run, false
}
