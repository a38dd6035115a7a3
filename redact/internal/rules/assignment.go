package rules

import (
	"bytes"

	"devtool/redact/internal/match"
)

const (
	longestName  = 80
	longestValue = 4 << 10
	padding      = 40 // of the blanks that line values up
)

// link is how a value is tied to its name.
type link uint8

const (
	assigned link = iota // name = value, name: value, <name>value
	argument             // name("value"), set("name", "value")
	adjacent             // --name value, name "value"
)

// assignment is a name with the literal that it is given.
type assignment struct {
	name, value match.Span
	link        link
	quoted      bool
}

// assignmentAt reads the name around a keyword and the value after it. Most
// keywords in code have none, and this finds that out in a few bytes.
func assignmentAt(t *match.Text, keyword match.Span) (a assignment, ok bool) {
	data := t.Data
	a.name.End = base64URL.skip(data, keyword.End, longestName)
	if hasAt(data, keyword.Start-4, "--- PASS") { // a test's result
		return a, false
	}
	if a.name.End-keyword.End == longestName || byteAt(data, a.name.End) == '.' && !hasAt(data, a.name.End, ".equals(") {
		return a, false
	}
	at, link, ok := afterName(data, a.name.End)
	if !ok {
		return a, false
	}
	a.link = link
	if a.value, a.quoted = quotedAt(data, at); !a.quoted && (link == argument || !visible.at(data, at)) {
		return a, false
	}
	a.name.Start = (base64URL | dot).skipBack(data, keyword.Start, longestName)
	if isEscape(data, a.name.Start) {
		a.name.Start++
	}
	if a.quoted {
		return a, a.value.Len() > 0 && a.holdsQuoted(data)
	}
	a.value, ok = a.bareAt(t, at)
	return a, ok
}

// afterName skips what ties a value to the name that ends at a place.
func afterName(data []byte, end int) (at int, how link, ok bool) {
	at = end
	if byteAt(data, at) == '\\' && quote.at(data, at+1) {
		at++
	}
	closed := quote.at(data, at)
	if closed {
		at++
	}
	if byteAt(data, at) == ']' {
		at++
	}
	next := blank.skip(data, at, padding)
	switch b := byteAt(data, next); b {
	case ':', '=':
		return afterOperator(data, next)
	case '!', '?', '|', '<': // != ?= || ?? <-
		return blank.skip(data, next+2, padding), assigned, oneOf(byteAt(data, next+1), "=|?-")
	case '>':
		if hasAt(data, end, "</key>") {
			return 0, 0, false
		}
		return next + 1, assigned, next == at
	case ',':
		return blank.skip(data, next+1, padding), argument, closed
	case '(':
		return next + 1, argument, !closed
	case '.':
		return next + len(".equals("), assigned, hasAt(data, next, ".equals(")
	}
	if next == at {
		return 0, 0, false
	}
	for _, attribute := range [...]string{"value=", "Value=", "content="} {
		if closed && hasAt(data, next, attribute) {
			return next + len(attribute), assigned, true
		}
	}
	if after := afterType(data, next); after > 0 {
		return after, assigned, true
	}
	return next, adjacent, !closed
}

func afterOperator(data []byte, at int) (int, link, bool) {
	colon := data[at] == ':'
	if at++; colon && byteAt(data, at) == ':' {
		return 0, 0, false
	}
	if at = equals.skip(data, at, 2); byteAt(data, at) == '>' && !colon {
		at++
	}
	at = blank.skip(data, at, padding)
	if after := afterType(data, at); colon && after > 0 {
		at = after
	}
	if next := space.skip(data, at, padding); lineEnd.at(data, at) && quote.at(data, next) && (!colon || byteAt(data, next) == '\'') {
		at = next // a formatter has moved a long value down
	}
	return at, assigned, true
}

// afterType skips `string = ` before a quote, or returns 0.
func afterType(data []byte, at int) int {
	if !oneOf(byteAt(data, at)|0x20, "s&") {
		return 0
	}
	for _, name := range [...]string{"string?", "string", "str", "&str", "&'static str"} {
		if sign := blank.skip(data, at+len(name), padding); hasAtFold(data, at, name) && byteAt(data, sign) == '=' {
			return blank.skip(data, sign+1, padding)
		}
	}
	return 0
}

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
		return mark != '`' && (data[a.name.Start] == '-' || isDirective(before) || hasAt(data, a.name.Start, "PASSWORD"))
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

// bareAt reads a value without quotes, where that is text and not an expression.
func (a *assignment) bareAt(t *match.Text, at int) (value match.Span, ok bool) {
	data := t.Data
	value = span(at, (visible&^quote).skip(data, at, longestValue))
	if value.Len() < 4 {
		return value, false
	}
	tight, tag := at == a.name.End+1 && data[a.name.End] == '=', data[at-1] == '>' && byteAt(data, a.name.Start-1) == '<'
	flag, language := data[a.name.Start] == '-', languageOf(t.Path)
	if data[at-1] == ':' && dot.at(data, a.name.Start+2) { // a package's coordinates
		return value, false
	}
	if a.link == adjacent && !flag && language != settings || data[at-1] == '>' && !tag || language == code && !tight && !flag && !lineEnd.at(data, value.End) {
		return value, false
	}
	value.End = at + bareLength(t.Bytes(value), tight, byteAt(data, a.name.Start-1))
	if oneOf(byteAt(data, value.End), "([") || quote.at(data, value.End) && alnum.at(data, value.End+1) {
		return value, false
	}
	if language == code {
		return value, a.holdsBareInCode(data, value, tight || flag && !letter.covers(t.Bytes(value)))
	}
	before, rest := lineBefore(data, a.name.Start), bytes.TrimSpace(lineAfter(data, value.End))
	switch {
	case tag:
		return value, hasAt(rest, 0, "</")
	case flag:
		return value, data[at] != '-' && (tight || language == settings || !letter.covers(t.Bytes(value)))
	case tight:
		return value, language != prose || !hasAt(rest, 0, ",") && !hasAt(rest, 0, ")") || isRandom(t.Bytes(value))
	case a.link == adjacent:
		return value, isDirective(before) && len(rest) == 0 && isStrong(t.Bytes(value)) || hasAtFold(before, 0, "machine ")
	case language == prose:
		return value, isStrong(t.Bytes(value)) || len(rest) == 0 && classesIn(before)&(alnum|nonASCII) == 0 && classesIn(t.Bytes(value))&upper == 0
	}
	return value, len(rest) == 0 || oneOf(rest[0], "#,;}\"'\\") || isRandom(t.Bytes(value))
}

// holdsBareInCode accepts settings that code holds in a string or a comment.
func (a *assignment) holdsBareInCode(data []byte, value match.Span, tight bool) bool {
	text := data[value.Start:value.End]
	if classesIn(text)&digit != 0 && len(text) >= 20 && isRandom(text) && classesIn(text)&(dot|underscore) == 0 && !hasAt(text, 0, "0x") {
		return true // no one names a variable so
	}
	if !tight || !inText(data, a.name.Start) {
		return false
	}
	return oneOf(byteAt(data, a.name.Start-1), "?&;-") || data[a.name.Start] == '-' || !oneOf(byteAt(data, value.End), ",)")
}

// bareLength cuts a run of visible bytes where the text around it takes over.
func bareLength(run []byte, tight bool, beforeName byte) int {
	if end := bytes.IndexByte(run, ';'); beforeName == ';' && end >= 0 && !bytes.Contains(run[:end], []byte("&amp")) {
		return end // of a connection string, whose values may hold anything else
	}
	stops := `\<(`
	if oneOf(beforeName, "?&") {
		stops += "&;#)"
	} else if tight {
		stops += ";"
	}
	if i := bytes.IndexAny(run, stops); i >= 0 {
		run = run[:i]
	}
	if i := bytes.IndexByte(run, '&'); i >= 0 && bytes.IndexByte(run[i:], '=') > 1 {
		run = run[:i]
	}
	if bytes.HasSuffix(run, []byte("...")) || bytes.ContainsAny(run, "{[") {
		return len(run)
	}
	return len(bytes.TrimRight(run, ",;.)}]>"))
}
