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
	if byteAt(data, at+1) == mark && byteAt(data, at+2) == mark { // three quotes
		at += 2
	}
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
		"secretstr securestring stringptr ptr of text stringcredentialvalue atob unhexlify hex2bin decode64 " +
		"bytes bytearray valueof utf8 parse tobytes hextobytes fromhexstring decodehex decodebase64 base64_decode urlsafe_b64decode a2b_hex "
	const charsets list = " utf latin ascii iso- base64 "
	start := at
	at = afterPhrase(data, at, "new ", "[]", "String::")
	end := (word | dot).skip(data, at, 48)
	switch b := byteAt(data, end); {
	case classes[b] == quote && (end-at == 1 && oneOf(data[at], "bfurLN") || end-at == 2 && (hasAt(data, at, "rb") || hasAt(data, at, "u8"))):
		return end
	case end == at && oneOf(b, "@[") && quote.at(data, end+1), b == '{' && hasAt(data, start, "[]string") && quote.at(data, end+1):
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
		value := data[a.value.Start:a.value.End]
		if a.standsOut(data) || hasAt(data, a.value.Start-len("is `"), "is `") && isDense(value) {
			return true
		}
		return mark != '`' && (a.isFlag(data) || isDirective(before) && string(data[a.name.Start:a.name.End]) != "Pass" || hasAt(data, a.name.Start, "PASSWORD") ||
			isStrong(value) && (hasAt(before, len(before)-1, ":") || bytes.Contains(before, []byte(" with "))))
	}
	return true
}

// holdsArgument tells set("password", "x") and setPassword("x") from a list of
// names and from getPassword("prompt").
func (a *assignment) holdsArgument(data, before []byte) bool {
	const setters list = " set with put add define getenv get fetch env string "
	value, next := data[a.value.Start:a.value.End], byteAt(data, blank.skip(data, a.value.End+1, 2))
	if !oneOf(next, ").") && quote.at(data, a.name.End) && (!isStrong(value) || !bytes.Contains(before, []byte("String"))) { // a flag's default has its help after it
		return false
	}
	if byteAt(data, a.name.End) == ',' {
		return a.holdsPair(data, before)
	}
	called := data[a.name.Start:a.name.End]
	named := quote.at(data, a.name.End)
	if named {
		if before = bytes.TrimRight(before, "\"' "); !hasAt(before, len(before)-1, "(") {
			return len(before) == 0 && len(value) >= longLiteral && isDense(value) // the call began on the line above
		}
		called = before[word.skipBack(before, len(before)-1, longestName) : len(before)-1]
	}
	parts := words(called[bytes.LastIndexByte(called, '.')+1:])
	if len(parts) == 0 {
		return named && isStrong(value)
	}
	verb := parts[len(parts)-1]
	if named {
		return setters.has(verb) || verb == "header" || isRandom(value)
	}
	if len(parts) == 1 && verb == "password" && hasAt(called, 0, ".") { // a step of a builder
		return true
	}
	if next == ',' && !isStrong(value) { // set_password(service, user, password)
		return false
	}
	return verb == "set" || verb == "with" || verb != "get" && isStrong(value) && isRandom(value)
}

// holdsPair tells put(PASSWORD, "x") and {password, "x"} from encrypt(password, "text").
func (a *assignment) holdsPair(data, before []byte) bool {
	const openers list = " put( set( setProperty( { "
	before = bytes.TrimSpace(before)
	return (openers.ends(string(before)) || string(before) == "set :") && isStrong(data[a.value.Start:a.value.End]) &&
		kindOfName(data[a.name.Start:a.name.End]) > saltName
}

// isDirective reports whether a name is the first thing on its line, but for a keyword.
func isDirective(before []byte) bool {
	const keywords list = " #define ENV ARG set setenv export "
	first := bytes.TrimSpace(before)
	return len(first) == 0 || keywords.has(string(first))
}
