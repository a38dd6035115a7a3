package rules

import (
	"bytes"
	"encoding/json"

	"devtool/redact/internal/match"
)

// jwtStart is the base64 of {" and a letter.
const jwtStart = "eyJ"

func probeJWT(t *match.Text, anchor match.Span) {
	token, ok := jwtAt(t.Data, anchor.Start)
	if !ok {
		return
	}
	parts := bytes.Split(t.Bytes(token), []byte("."))
	claims, encrypted := decodeBase64(parts[1]), len(parts) == 5
	switch proof := parts[len(parts)-1]; {
	case isFiller(proof), !encrypted && !json.Valid(claims): // unsigned, or a signed document
	case encrypted && isTestCode(t.Path):
	case encrypted:
		report(t, guessedToken, token)
	case len(proof) < 20 || !isRandom(proof) || isExample(proof) || bytes.Contains(claims, []byte(`"role":"anon"`)):
		report(t, lookalike, token)
	default:
		report(t, jsonWebToken, token)
	}
}

// jwtAt matches a header that names an algorithm, and two or four parts more.
func jwtAt(data []byte, at int) (token match.Span, ok bool) {
	if !hasAt(data, at, jwtStart) || !startsWord(data, at) || deepInRun(data, at, base64URL, 40) {
		return token, false
	}
	part := func(from int) int { return base64URL.skip(data, from, longestRun) }
	header := part(at)
	if byteAt(data, header) != '.' || !bytes.Contains(decodeBase64(data[at:header]), []byte(`"alg"`)) {
		return token, false
	}
	wanted, end := 3, header
	if bytes.Contains(decodeBase64(data[at:header]), []byte(`"enc"`)) {
		wanted = 5
	}
	for range wanted - 1 {
		if dot := equals.skip(data, end, 2); byteAt(data, dot) == '.' {
			end = part(dot + 1)
		} else {
			return token, false
		}
	}
	return span(at, end), true
}

// probeJWK reports the private members of the object that has a "kty".
func probeJWK(t *match.Text, anchor match.Span) {
	const (
		reach        = 6 << 10 // an RSA key of 8192 bits
		types   list = " RSA EC OKP oct AKP "
		private list = " d p q dp dq qi k priv "
	)
	data := t.Data
	if kind, ok := memberValue(data, anchor.End); !ok || kind.Len() > 3 || !startsWord(data, anchor.Start) || !types.has(string(t.Bytes(kind))) {
		return
	}
	object, rule := objectAround(data, anchor.Start, reach), unarmoured(t, jsonWebKey)
	for at := object.Start; at < object.End; at++ {
		name := span(at, base64URL.skip(data, at, reach))
		if isEscape(data, at) {
			name.Start++
		}
		if at = name.End; name.Len() > 4 || !private.has(string(t.Bytes(name))) {
			continue
		}
		value, ok := memberValue(data, name.End)
		if text := t.Bytes(value); ok && len(text) >= 20 && isRandom(text) && !isFiller(text) && !oneOf(byteAt(data, value.End), ".([") &&
			(quote.at(data, value.Start-1) || languageOf(t.Path) != code) {
			report(t, rule, value)
		}
	}
}

// objectAround is the stretch with no brace around a place, which for YAML may
// be more than the object. It stops at the next key's type, to stay linear.
func objectAround(data []byte, at, reach int) match.Span {
	object := span(max(0, at-reach), min(len(data), at+reach))
	isEdge := func(i int, brace byte) bool {
		return data[i] == brace || data[i] == 'k' && hasAt(data, i, "kty") && !base64URL.at(data, i+3) && !base64URL.at(data, i-1)
	}
	start, end := at, at+1
	for start > object.Start && !isEdge(start-1, '{') {
		start--
	}
	for end < object.End && !isEdge(end, '}') {
		end++
	}
	return span(start, end)
}

// memberValue is the base64url after a member's name, in JSON, escaped JSON,
// YAML or the object syntax of a language.
func memberValue(data []byte, at int) (value match.Span, ok bool) {
	skipQuote := func(at int) int {
		for tries := 0; tries < 4 && (quote.at(data, at) || byteAt(data, at) == '\\'); tries++ {
			at++
		}
		return at
	}
	at = blank.skip(data, skipQuote(at), 8)
	if !oneOf(byteAt(data, at), ":=") {
		return value, false
	}
	if at++; byteAt(data, at) == '>' {
		at++
	}
	at = skipQuote(space.skip(data, at, 64))
	return span(at, equals.skip(data, (base64URL|plusSlash).skip(data, at, longestRun), 2)), true
}
