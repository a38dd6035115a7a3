package guess

import (
	"bytes"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

// findCookies finds the cookies that log their bearer in, after a header's name or curl's flag.
func findCookies(s search, anchor match.Span) {
	const (
		longestHeader = 4 << 10
		longestLink   = len(`\"]: \"`)
	)
	start := anchor.End
	for start < anchor.End+longestLink && ascii.OneOfAt(s.Data, start, ": =\"'\\],") {
		start++
	}
	if start == anchor.End {
		return
	}
	for at := start; at < start+longestHeader; {
		name := s.Data[at:(ascii.Base64URL|ascii.Dot).Skip(s.Data, at, ascii.LineReach)]
		if len(name) == 0 || ascii.ByteAt(s.Data, at+len(name)) != '=' {
			return
		}
		value := cookieValueAt(s.Data, at+len(name)+1, longestHeader)
		if isSessionCookie(name) {
			s.reportCookie(name, value)
		}
		at = ascii.AfterPhrase(s.Data, value.End, "; ", ";")
	}
}

func cookieValueAt(data []byte, at, longest int) match.Span {
	run := data[at:(ascii.Visible&^ascii.Quote).Skip(data, at, longest)]
	if end := bytes.IndexAny(run, `;,\`); end >= 0 {
		run = run[:end]
	}
	return match.Span{Start: at, End: at + len(run)}
}

func isSessionCookie(name []byte) bool {
	const (
		sessions ascii.List = " sess sid auth token jwt remember login logged identity "
		others   ascii.List = " csrf xsrf forgery "
	)
	lowered := ascii.Lowered(name)
	return sessions.Inside(lowered) && !others.Inside(lowered)
}

func (s search) reportCookie(name []byte, value match.Span) {
	isAssignment := naming.Of(name).IsCredential() // findAssignment has it
	if !isAssignment && value.Len() >= shortestUnnamed && literal.IsRandom(s.Bytes(value)) {
		s.reportMachineMade(naming.Key, value)
	}
}
