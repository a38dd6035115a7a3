package rules

import (
	"bytes"

	"devtool/redact/internal/match"
)

// quotedAt reads a string literal, also inside a conversion such as []byte("...").
func quotedAt(data []byte, at int) (value match.Span, ok bool) {
	if !quote.at(data, at) {
		at = insideWrapper(data, at)
	}
	escaped := byteAt(data, at) == '\\'
	if escaped {
		at++
	}
	if !quote.at(data, at) {
		return value, false
	}
	mark := data[at]
	for end, limit := at+1, min(len(data), at+longestValue); end < limit && !lineEnd.at(data, end); end++ {
		if data[end] == mark || escaped && data[end] == '\\' && byteAt(data, end+1) == mark {
			return span(at+1, end), true
		} else if data[end] == '\\' {
			end++
		}
	}
	return span(at, at), true
}

// insideWrapper returns where the string starts in an expression that only
// converts it, or else the place it was given.
func insideWrapper(data []byte, at int) int {
	const wrappers list = " byte string str some from decode b64decode b64encode btoa decodestring fromhex frombase64string getbytes encode secret " +
		"secretstr securestring stringptr ptr of text stringcredentialvalue atob unhexlify hex2bin decode64 "
	const charsets list = " utf latin ascii iso- base64 "
	start := at
	if hasAt(data, at, "new ") {
		at += len("new ")
	} else if hasAt(data, at, "[]") {
		at += len("[]")
	}
	end := (word | dot).skip(data, at, 48)
	switch b := byteAt(data, end); {
	case end-at == 1 && classes[b] == quote && oneOf(data[at], "burLN"):
		return end
	case end == at && oneOf(b, "@[") && quote.at(data, end+1):
		return end + 1
	case b == '(' && quote.at(data, letter.skip(data, end+1, 1)) && wrappers.has(lowered(data[word.skipBack(data, end, end-at):end])):
		if charsets.starts(lowered(data[end+2 : max(end+2, min(len(data), end+8))])) {
			break
		}
		return letter.skip(data, end+1, 1)
	}
	return start
}

// holdsQuoted refuses quotes that close one string and open the next, as in
// "password=" + p + "&", and the first half of a condition's two results.
func (a *assignment) holdsQuoted(data []byte) bool {
	mark, before := data[a.value.Start-1], lineBefore(data, a.name.Start)
	between := data[a.name.End : a.value.Start-1]
	closesName := bytes.IndexByte(between, mark) >= 0 || hasAt(between, len(between)-1, `\`)
	if !closesName && openQuote(before) == mark && len(before) < lineReach {
		return false
	}
	opener := bytes.TrimRight(before, "\"' ")
	if hasAt(opener, len(opener)-1, "?") && len(opener) < len(before) {
		return false
	}
	switch a.link {
	case argument:
		return a.holdsArgument(data, before)
	case adjacent:
		return mark != '`' && (a.isFlag(data) || isDirective(before) && string(data[a.name.Start:a.name.End]) != "Pass" || hasAt(data, a.name.Start, "PASSWORD"))
	}
	return true
}

// holdsArgument tells set("password", "x") and setPassword("x") from a list of
// names and from getPassword("prompt").
func (a *assignment) holdsArgument(data, before []byte) bool {
	const setters list = " set with put add define getenv get fetch env "
	if closing := blank.skip(data, a.value.End+1, 2); !oneOf(byteAt(data, closing), ").") && quote.at(data, a.name.End) {
		return false
	}
	called := data[a.name.Start:a.name.End]
	named := quote.at(data, a.name.End)
	if named {
		if before = bytes.TrimRight(before, "\"' "); !hasAt(before, len(before)-1, "(") {
			return false
		}
		called = before[word.skipBack(before, len(before)-1, longestName) : len(before)-1]
	}
	parts := words(called[bytes.LastIndexByte(called, '.')+1:])
	if len(parts) == 0 {
		return named && isStrong(data[a.value.Start:a.value.End])
	}
	verb := parts[len(parts)-1]
	if named {
		return setters.has(verb) || verb == "header" || isRandom(data[a.value.Start:a.value.End])
	}
	return verb == "set" || verb == "with" || verb != "get" && isStrong(data[a.value.Start:a.value.End]) && isRandom(data[a.value.Start:a.value.End])
}

// isDirective reports whether a name is the first thing on its line, but for a keyword.
func isDirective(before []byte) bool {
	const keywords list = " #define ENV ARG set setenv export "
	first := bytes.TrimSpace(before)
	return len(first) == 0 || keywords.has(string(first))
}
