package rules

import (
	"bytes"
	"encoding/json"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
)

// jwtStart is the base64 of {" and a letter.
const jwtStart = "eyJ"

// The counts of parts, with dots between them.
const (
	signedParts    = 3
	encryptedParts = 5
)

// shortestJOSESecret is fewer base64 digits than a signature or a key of 128 bits has.
const shortestJOSESecret = 20

func probeJWT(t *match.Text, anchor match.Span) {
	token, ok := jwtAt(t.Data, anchor.Start)
	if !ok {
		return
	}
	rule := judgeJWT(t, token)
	if rule != nil {
		report(t, rule, token)
	}
}

// judgeJWT returns the rule to report a token under, or nil if it opens nothing.
func judgeJWT(t *match.Text, token match.Span) *match.Rule {
	parts := bytes.Split(t.Bytes(token), []byte("."))
	claims := decodeBase64(parts[1])
	signature := parts[len(parts)-1]
	encrypted := len(parts) == encryptedParts
	switch {
	case literal.IsFiller(signature): // unsigned
		return nil
	case encrypted && filekind.IsTestCode(t.Path):
		return nil
	case encrypted:
		return encryptedJWT
	case !json.Valid(claims): // a signed document
		return nil
	case len(signature) < shortestJOSESecret, !literal.IsRandom(signature), literal.IsExample(signature):
		return lookalike
	case bytes.Contains(claims, []byte(`"role":"anon"`)): // Supabase's key for browsers
		return lookalike
	}
	return jsonWebToken
}

// jwtAt matches a header that names an algorithm, and two or four parts more.
func jwtAt(data []byte, at int) (token match.Span, ok bool) {
	const longestPrefix = 40 // after more base64 than this, the place is inside data
	if !ascii.HasAt(data, at, jwtStart) || !ascii.StartsWord(data, at) || ascii.DeepInRun(data, at, ascii.Base64URL, longestPrefix) {
		return token, false
	}
	end := ascii.Base64URL.Skip(data, at, longestRun)
	if ascii.ByteAt(data, end) != '.' {
		return token, false
	}
	header := decodeBase64(data[at:end])
	if !bytes.Contains(header, []byte(`"alg"`)) {
		return token, false
	}
	parts := signedParts
	if bytes.Contains(header, []byte(`"enc"`)) {
		parts = encryptedParts
	}
	for range parts - 1 {
		separator := ascii.Equals.Skip(data, end, mostPadding)
		if ascii.ByteAt(data, separator) != '.' {
			return token, false
		}
		end = ascii.Base64URL.Skip(data, separator+1, longestRun)
	}
	return span(at, end), true
}

// jwkReach is the size of an RSA key of 8192 bits.
const jwkReach = 6 << 10

// probeJWK reports the private members of the object that has a "kty".
func probeJWK(t *match.Text, anchor match.Span) {
	const (
		keyTypes       ascii.List = " RSA EC OKP oct AKP "
		privateMembers ascii.List = " d p q dp dq qi k priv "
	)
	data := t.Data
	keyType, ok := memberValue(data, anchor.End)
	if !ok || keyType.Len() > len("RSA") || !ascii.StartsWord(data, anchor.Start) || !keyTypes.Has(string(t.Bytes(keyType))) {
		return
	}
	object := objectAround(data, anchor.Start)
	rule := unarmoured(t, jsonWebKey)
	for at := object.Start; at < object.End; at++ {
		name := span(at, ascii.Base64URL.Skip(data, at, jwkReach))
		if ascii.IsEscape(data, at) {
			name.Start++
		}
		at = name.End
		if name.Len() > len("priv") || !privateMembers.Has(string(t.Bytes(name))) {
			continue
		}
		if value, ok := memberValue(data, name.End); ok && isKeyMaterial(t, value) {
			report(t, rule, value)
		}
	}
}

// isKeyMaterial tells a member's value from a placeholder, and from the code that computes it.
func isKeyMaterial(t *match.Text, value match.Span) bool {
	text := t.Bytes(value)
	if len(text) < shortestJOSESecret || !literal.IsRandom(text) || literal.IsFiller(text) {
		return false
	}
	startsExpression := ascii.OneOf(ascii.ByteAt(t.Data, value.End), ".([")
	isLiteral := ascii.Quote.At(t.Data, value.Start-1) || filekind.LanguageOf(t.Path) != filekind.Code
	return isLiteral && !startsExpression
}

// objectAround is the stretch with no brace around a place, which for YAML may
// be more than the object. It stops at the next key's type, to stay linear.
func objectAround(data []byte, at int) match.Span {
	limit := span(max(0, at-jwkReach), min(len(data), at+jwkReach))
	start, end := at, at+1
	for start > limit.Start && data[start-1] != '{' && !isKeyTypeName(data, start-1) {
		start--
	}
	for end < limit.End && data[end] != '}' && !isKeyTypeName(data, end) {
		end++
	}
	return span(start, end)
}

func isKeyTypeName(data []byte, at int) bool {
	const name = "kty"
	return data[at] == name[0] && ascii.HasAt(data, at, name) && !ascii.Base64URL.At(data, at+len(name)) && !ascii.Base64URL.At(data, at-1)
}

// memberValue is the base64url after a member's name, in JSON, escaped JSON,
// YAML or the object syntax of a language.
func memberValue(data []byte, at int) (value match.Span, ok bool) {
	const (
		mostAlignment = 8  // between the name and its colon
		mostIndent    = 64 // of a value on a line of its own
	)
	at = ascii.Blank.Skip(data, skipEscapedQuote(data, at), mostAlignment)
	if !ascii.OneOf(ascii.ByteAt(data, at), ":=") {
		return value, false
	}
	at++
	if ascii.ByteAt(data, at) == '>' {
		at++
	}
	start := skipEscapedQuote(data, ascii.Space.Skip(data, at, mostIndent))
	end := (ascii.Base64URL | ascii.PlusSlash).Skip(data, start, longestRun)
	return span(start, ascii.Equals.Skip(data, end, mostPadding)), true
}

func skipEscapedQuote(data []byte, at int) int {
	const escapedTwice = `\\\"`
	limit := at + len(escapedTwice)
	for at < limit && (ascii.Quote.At(data, at) || ascii.ByteAt(data, at) == '\\') {
		at++
	}
	return at
}
