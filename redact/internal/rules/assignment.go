package rules

import (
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

// assignmentAt reads the name around a keyword and what may be its value. Most
// keywords in code have none, and this finds that out in a few bytes.
func assignmentAt(t *match.Text, keyword match.Span) (a assignment, ok bool) {
	data := t.Data
	a.name.End = base64URL.skip(data, keyword.End, longestName)
	if a.name.End-keyword.End == longestName || hasAt(data, keyword.Start-4, "--- PASS") { // a test's result
		return a, false
	}
	var at int
	if at, a.link, ok = afterName(data, a.name.End); !ok {
		return a, false
	}
	if a.value, a.quoted = quotedAt(data, at); !a.quoted && (a.link == argument || !visible.at(data, at)) {
		return a, false
	}
	a.name.Start = (base64URL | dot).skipBack(data, keyword.Start, longestName)
	if isEscape(data, a.name.Start) {
		a.name.Start++
	}
	if !a.quoted {
		a.value = a.bareAt(t, at)
	}
	return a, a.value.Len() >= 4
}

// holds reports whether the text around bears the assignment out. It costs
// more than judging the value, and so comes last.
func (a *assignment) holds(t *match.Text) bool {
	if a.quoted {
		return a.holdsQuoted(t.Data)
	}
	return a.holdsBare(t)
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
	if byteAt(data, at) == ']' || closed && byteAt(data, at) == ')' {
		at++
	}
	next := blank.skip(data, at, padding)
	if closed && hasAt(data, next, "or ") { // getenv("NAME") or a default
		return next + len("or "), assigned, true
	}
	switch b := byteAt(data, next); b {
	case ':', '=':
		return afterOperator(data, next)
	case '\r', '\n':
		return afterValueKey(data, next)
	case '!', '?', '+', '|', '<': // != ?= += || ?? <-
		if entry := space.skip(data, next+len("</key>"), padding); hasAt(data, next, "</key>") { // a property list's
			return entry + len("<string>"), assigned, hasAt(data, entry, "<string>")
		}
		return blank.skip(data, next+2, padding), assigned, oneOf(byteAt(data, next+1), "=|?-")
	case '>':
		return next + 1, assigned, next == at
	case ',':
		if value, how, ok := afterValueKey(data, next+1); ok {
			return value, how, true
		}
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

// afterValueKey finds the second half of {"name": "DB_PASSWORD", "value": ...}, also in YAML.
func afterValueKey(data []byte, at int) (int, link, bool) {
	at = quote.skip(data, space.skip(data, at, padding), 1)
	colon := quote.skip(data, at+len("value"), 1)
	return blank.skip(data, colon+1, padding), assigned, hasAtFold(data, at, "value") && byteAt(data, colon) == ':'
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
