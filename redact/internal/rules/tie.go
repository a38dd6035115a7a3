package rules

import "bytes"

// afterName skips what ties a value to the name that ends at a place.
func afterName(data []byte, end int) (at int, how link, ok bool) {
	at, closed := afterClosers(data, end)
	next := blank.skip(data, at, padding)
	switch byteAt(data, next) {
	case ':', '=':
		return afterOperator(data, next)
	case '\r', '\n':
		return afterValueKey(data, next)
	case '<':
		if value, ok := afterValueTag(data, next); ok {
			return value, assigned, true
		}
		fallthrough
	case '!', '?', '+', '|': // != ?= += || ?? <-
		if hasAt(data, next, "?:") && (next == end || upper.at(data, end-1)) { // an optional field, or a default for a variable
			return afterOperator(data, next+1)
		}
		return blank.skip(data, next+2, padding), assigned, oneOf(byteAt(data, next+1), "=|?-")
	case '>':
		return afterPhrase(data, next+1, "<![CDATA[", "<value>"), assigned, next == at
	case ',':
		if value, how, ok := afterValueKey(data, next+1); ok && closed {
			return value, how, true
		}
		return blank.skip(data, next+1, padding), argument, true
	case '(':
		return next + 1, argument, !closed
	case '.', ')', '{':
		at = afterLiteralTie(data, next)
		return at, assigned, quote.at(data, at)
	}
	if next == at {
		return 0, 0, false
	}
	if closed {
		if hasAt(data, next, "or ") && data[at-1] == ')' { // getenv("NAME") or a default
			return next + len("or "), assigned, true
		}
		return afterValueKey(data, next)
	}
	if after := afterType(data, next); after > 0 {
		return after, assigned, true
	}
	return afterPhrase(data, next, "is: ", "is "), adjacent, true
}

// afterClosers skips the quote, bracket, emphasis or array size that ends a name.
func afterClosers(data []byte, at int) (_ int, quoted bool) {
	if byteAt(data, at) == '\\' && quote.at(data, at+1) {
		at++
	}
	if quoted = quote.at(data, at); quoted {
		at++
	}
	switch b := byteAt(data, at); {
	case b == ']', b == ')' && quoted:
		at++
	case b == '[' && !quoted:
		if size := (digit | upper | underscore).skip(data, at+1, padding); byteAt(data, size) == ']' {
			at = size + 1
		}
	case b == '*' && hasAt(data, at, "**:"):
		at += 2
	}
	return at, quoted
}

// afterLiteralTie skips a comparison, an accessor or the start of a block, if there is one.
func afterLiteralTie(data []byte, at int) int {
	switch data[at] {
	case '.':
		return afterPhrase(data, at, ".equals(", ".Equals(")
	case ')':
		return afterPhrase(data, at, ") { ")
	}
	if inside := space.skip(data, at+1, padding); hasAt(data, inside, "default") { // a Terraform variable
		sign := blank.skip(data, inside+len("default"), padding)
		return afterPhrase(data, sign, "= ")
	}
	if quote.at(data, at+1) && alnum.at(data, at-1) {
		return at + 1
	}
	if byteAt(data, at-2) == ')' {
		return afterPhrase(data, at, "{ ")
	}
	return afterPhrase(data, at, "{ get; set; } = ", "{ get; } = ")
}

func afterOperator(data []byte, at int) (int, link, bool) {
	colon := data[at] == ':'
	if at++; colon && byteAt(data, at) == ':' {
		return 0, 0, false
	}
	if at = equals.skip(data, at, 2); byteAt(data, at) == '>' && !colon {
		at++
	}
	if !colon {
		return movedDown(data, blank.skip(data, at, padding), "\"'`"), assigned, true
	}
	at = blank.skip(data, afterPhrase(data, at, "** "), padding)
	if after := afterType(data, at); after > 0 {
		return after, assigned, true
	}
	return afterYAMLMarks(data, movedDown(data, at, "'")), assigned, true
}

// movedDown finds a long value that a formatter has put on the next line.
func movedDown(data []byte, at int, quotes string) int {
	end := afterPhrase(data, at, "(", `\`)
	if next := space.skip(data, end, padding); lineEnd.at(data, end) && oneOf(byteAt(data, next), quotes) {
		return next
	}
	return at
}

// afterYAMLMarks skips an anchor or a tag, and the way to a value that has the next line to itself.
func afterYAMLMarks(data []byte, at int) int {
	const longEnough = 16 // not to be the first key of a map, or a word in a list
	mark := byteAt(data, at)
	if end := base64URL.skip(data, at+1, padding); mark == '&' && byteAt(data, end) == ' ' {
		return end + 1
	} else if mark == '!' {
		return afterPhrase(data, at, "!!str ")
	}
	header := afterPhrase(data, at, "|-", ">-", "|", ">")
	if !lineEnd.at(data, header) {
		return at
	}
	start := afterPhrase(data, space.skip(data, header, padding), "- ")
	end := (base64Std | base64URL | equals).skip(data, start, lineReach)
	if end < len(data) && !lineEnd.at(data, end) || header == at && (end-start < longEnough || !isDense(data[start:end])) {
		return at
	}
	if next := space.skip(data, end, padding); header > at && base64Std.at(data, next) && bytes.IndexByte(lineAfter(data, next), ':') < 0 {
		return at // the first line of many
	}
	return start
}

// afterValueKey finds the second half of {"name": "DB_PASSWORD", "value": ...},
// also in YAML, among XML's attributes and as a default in a call.
func afterValueKey(data []byte, at int) (int, link, bool) {
	at = quote.skip(data, space.skip(data, at, padding), 1)
	if end := afterPhrase(data, at, "value=", "Value=", "android:value=", "content=", "default=", "default: "); end > at {
		return end, assigned, quote.at(data, end)
	}
	colon := quote.skip(data, at+len("value"), 1)
	return blank.skip(data, colon+1, padding), assigned, hasAtFold(data, at, "value") && byteAt(data, colon) == ':'
}

// afterValueTag finds the value after </key> in a property list or </name> in a property.
func afterValueTag(data []byte, at int) (int, bool) {
	closed := afterPhrase(data, at, "</key>", "</name>")
	tag := space.skip(data, closed, padding)
	value := afterPhrase(data, tag, "<string>", "<value>")
	return value, closed > at && value > tag
}

// afterType skips a declaration's type and its equals sign, if a string follows, or returns 0.
func afterType(data []byte, at int) int {
	end := afterPhrase(data, at, "&'static ")
	for limit := end + 24; end < limit && (word.at(data, end) || oneOf(byteAt(data, end), "[]<>&?!")); {
		end++
	}
	value := afterPhrase(data, end, " = ", " | None = ", "=")
	if end == at || value == end || data[end] == '=' && !hasAtFold(data, at, "str") {
		return 0
	}
	if _, ok := quotedAt(data, value); !ok {
		return 0
	}
	return value
}
