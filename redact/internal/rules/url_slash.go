package rules

import (
	"bytes"
	"unicode"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
)

// probeSlashedPassword finds a base64 password that was put in a URL with its
// slashes unescaped. It reads like host:port/path@tag, so it must look random.
func probeSlashedPassword(t *match.Text, anchor match.Span) {
	const shortest, longestPort = 12, 5
	const nameBytes = ascii.Word | ascii.Dot | ascii.Dash
	data := t.Data
	colon := nameBytes.Skip(data, anchor.End, ascii.LineReach)
	if ascii.ByteAt(data, colon) != ':' || !ascii.Alnum.At(data, anchor.Start-1) {
		return
	}
	password := span(colon+1, (ascii.Base64URL|ascii.PlusSlash|ascii.Equals).Skip(data, colon+1, ascii.LineReach))
	text := t.Bytes(password)
	first, _, hasSlash := bytes.Cut(text, []byte("/"))
	if !hasSlash || ascii.ByteAt(data, password.End) != '@' || len(text) < shortest {
		return
	}
	isPort := len(first) > 1 && len(first) <= longestPort && ascii.Digit.Covers(first)
	hasBothCases := bytes.ContainsFunc(text, unicode.IsUpper) && bytes.ContainsFunc(text, unicode.IsLower)
	host := data[password.End+1 : nameBytes.Skip(data, password.End+1, ascii.LineReach)]
	if isPort || len(host) == 0 {
		return
	}
	if hasBothCases && literal.IsRandom(text) {
		reportLogin(t, urlPassword, login{user: data[anchor.End:colon], password: password, host: host})
	}
}
