package rules

import (
	"bytes"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
)

// probeURL finds the password before a host.
func probeURL(t *match.Text, anchor match.Span) {
	const longestPort = 6
	data := t.Data
	colon, sign, end := readAuthority(data, anchor.End)
	if colon < 0 || sign < colon || sign+1 == end || !ascii.Alnum.At(data, anchor.Start-1) {
		return
	}
	port := ascii.Digit.Skip(data, colon+1, longestPort)
	if port > colon+1 && ascii.OneOfAt(data, port, "?#,;") { // the @ is in a query or a list
		return
	}
	reportLogin(t, urlPassword, login{user: data[anchor.End:colon], password: span(colon+1, sign), host: data[sign+1 : end]})
}

// readAuthority finds the first colon, the last @ and the end of user:password@host. Each sign is -1 if missing.
func readAuthority(data []byte, start int) (colon, sign, end int) {
	colon, sign = -1, -1
	limit := min(len(data), start+2*ascii.LineReach)
	for end = start; end < limit; end++ {
		inPassword := colon >= 0 && sign < 0
		switch b := data[end]; {
		case endsAuthority(b, inPassword):
			return colon, sign, end
		case b == '@':
			sign = end
		case b == ':' && colon < 0:
			colon = end
		}
	}
	return colon, sign, end
}

// endsAuthority lets a password hold the signs that people leave unescaped.
func endsAuthority(b byte, inPassword bool) bool {
	if !(ascii.OtherSign | ascii.PlusSlash).Has(b) {
		return !(ascii.Visible &^ ascii.Quote).Has(b)
	}
	return ascii.OneOf(b, `/\<>`) || !inPassword && ascii.OneOf(b, "?,;")
}

// probeDSN finds the login before @tcp(host), as Go's MySQL driver has it.
func probeDSN(t *match.Text, anchor match.Span) {
	const longestLogin = 128
	text := t.Data[(ascii.Visible&^ascii.Quote).SkipBack(t.Data, anchor.Start, longestLogin):anchor.Start]
	if ascii.Contains(text, "://") {
		return // probeURL has it
	}
	if user, password, ok := bytes.Cut(text, []byte(":")); ok {
		host, _, _ := bytes.Cut(ascii.LineAfter(t.Data, anchor.End), []byte(")"))
		reportLogin(t, connectionString, login{user: user, password: span(anchor.Start-len(password), anchor.Start), host: host})
	}
}

// inConnectionString reports whether a password=... is one of several
// settings that name a server, and returns that server.
func inConnectionString(data []byte, name match.Span) (host []byte, ok bool) {
	isArgument := ascii.ByteAt(data, name.Start-len(", ")) == ','
	if isArgument || !ascii.OneOfAt(data, name.Start-1, ";&? \"'") || ascii.ByteAt(data, name.End) != '=' {
		return nil, false
	}
	lineStart := name.Start - len(ascii.LineBefore(data, name.Start))
	line := bytes.ToLower(data[lineStart : name.Start+len(ascii.LineAfter(data, name.Start))])
	for _, key := range [...]string{"server=", "data source=", "host=", "jdbc:"} {
		_, rest, found := bytes.Cut(line, []byte(key))
		if !found {
			continue
		}
		if _, address, isURL := bytes.Cut(rest, []byte("//")); isURL && key == "jdbc:" {
			rest = address
		}
		rest = bytes.TrimPrefix(rest, []byte("tcp:"))
		return rest[:(ascii.Alnum|ascii.Dot|ascii.Dash).Skip(rest, 0, len(rest))], true
	}
	return nil, false
}

// probeSAS finds the signature that makes an Azure storage address a credential.
func probeSAS(t *match.Text, anchor match.Span) {
	const digits = 43 // of a SHA-256
	signature := span(anchor.End, ascii.Equals.Skip(t.Data, ascii.Base64Std.Skip(t.Data, anchor.End, digits+1), 1))
	text := t.Bytes(signature)
	if !shape("{b43}=").fits(text) || !ascii.StartsWord(t.Data, anchor.Start) {
		return
	}
	hasVersion := ascii.Contains(ascii.Nearby(t.Data, anchor.Start, 2*ascii.LineReach), "sv=20")
	if hasVersion && literal.IsRandom(text) && !literal.IsFiller(text) {
		report(t, azureSAS, signature)
	}
}
