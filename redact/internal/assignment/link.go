package assignment

import "devtool/redact/internal/ascii"

// valueStart is where a value may start, and how it is tied to its name.
type valueStart struct {
	at   int
	link Link
}

func assignedAt(at int) valueStart { return valueStart{at, Assigned} }

// afterName skips what ties a value to the name that ends at a place.
func afterName(data []byte, end int) (valueStart, bool) {
	at, closed := afterClosers(data, end)
	next := ascii.Blank.Skip(data, at, Padding)
	switch ascii.ByteAt(data, next) {
	case ':':
		return afterColon(data, next)
	case '=':
		return afterEquals(data, next), true
	case '\r', '\n':
		return afterLineEnd(data, end, next)
	case '<', '!', '?', '+', '|':
		return afterOtherOperator(data, end, next)
	case '>':
		return assignedAt(ascii.AfterPhrase(data, next+1, "<![CDATA[", "<value>")), next == at
	case ',':
		return afterComma(data, end, next, closed)
	case '(':
		return valueStart{next + 1, Argument}, !closed
	case '.', ')', '{':
		value := afterBracket(data, next, closed)
		return assignedAt(value), ascii.Quote.At(data, value)
	}
	if next == at {
		return valueStart{}, false
	}
	return afterBlank(data, at, next, closed)
}

// afterClosers skips the quote, bracket, emphasis or array size that ends a name.
func afterClosers(data []byte, at int) (_ int, quoted bool) {
	if ascii.ByteAt(data, at) == '\\' && ascii.Quote.At(data, at+1) {
		at++
	}
	quoted = ascii.Quote.At(data, at)
	if quoted {
		at++
	}
	switch b := ascii.ByteAt(data, at); {
	case b == ']', b == ')' && quoted:
		at++
	case b == '[' && !quoted:
		size := (ascii.Digit | ascii.Upper | ascii.Underscore).Skip(data, at+1, Padding)
		if ascii.ByteAt(data, size) == ']' {
			at = size + 1
		}
	case b == '*' && (ascii.HasAt(data, at, "**:") || ascii.HasAt(data, at, "** |")):
		at += len("**")
	}
	return at, quoted
}

// afterBlank reads on from a name that only blanks follow.
func afterBlank(data []byte, blanks, next int, closed bool) (valueStart, bool) {
	switch {
	case closed && data[blanks-1] == ')' && ascii.HasAt(data, next, "or "): // getenv("NAME") or a default
		return assignedAt(next + len("or ")), true
	case closed && ascii.Quote.At(data, next) && !ascii.HasAtFold(data, next+1, "value"): // setx "NAME" "value"
		return valueStart{next, Adjacent}, true
	case closed:
		return afterValueKey(data, next)
	}
	if value, ok := afterType(data, next); ok {
		return assignedAt(value), true
	}
	return valueStart{ascii.AfterPhrase(data, next, "is: ", "is "), Adjacent}, true
}

// afterEquals reads on from =, ==, === or =>.
func afterEquals(data []byte, sign int) valueStart {
	at := ascii.AfterPhrase(data, ascii.Equals.Skip(data, sign, len("===")), ">")
	return assignedAt(movedDown(data, ascii.Blank.Skip(data, at, Padding), "\"'`"))
}

// afterColon reads on from : or :=, but not from the :: of a scope.
func afterColon(data []byte, colon int) (valueStart, bool) {
	if ascii.ByteAt(data, colon+1) == ':' {
		return valueStart{}, false
	}
	if ascii.ByteAt(data, colon+1) == '-' && ascii.HasBefore(data, ascii.Word.SkipBack(data, colon, LongestName), "${") {
		return assignedAt(colon + len(":-")), true // a shell's default
	}
	at := ascii.Equals.Skip(data, colon+1, len("=="))
	at = ascii.Blank.Skip(data, ascii.AfterPhrase(data, at, "** "), Padding)
	if value, ok := afterType(data, at); ok {
		return assignedAt(value), true
	}
	if value, ok := valueInBlock(data, at); ok {
		return assignedAt(value), true
	}
	return assignedAt(afterYAMLMarks(data, movedDown(data, at, "'"))), true
}

// afterOtherOperator reads on from != ?= += || ?? <- ?: and a closing tag.
func afterOtherOperator(data []byte, nameEnd, sign int) (valueStart, bool) {
	if value, ok := afterValueTag(data, sign); ok {
		return assignedAt(value), true
	}
	isOptionalField, isVariable := sign == nameEnd, ascii.Upper.At(data, nameEnd-1)
	if ascii.HasAt(data, sign, "?:") && (isOptionalField || isVariable) {
		return afterColon(data, sign+1)
	}
	const width = 2
	value := ascii.Blank.Skip(data, sign+width, Padding)
	if ascii.HasAt(data, sign, "| ") && ascii.HasAt(ascii.LineBefore(data, sign), 0, "| ") { // the next cell of a table
		return valueStart{value, Adjacent}, true
	}
	return assignedAt(value), ascii.OneOfAt(data, sign+1, "=|?-")
}

// afterComma reads on to the next argument of a call, or item of a list.
func afterComma(data []byte, nameEnd, comma int, closed bool) (valueStart, bool) {
	if value, ok := afterValueKey(data, comma+1); ok && closed {
		return value, true
	}
	if closed && endsFlag(data, nameEnd) {
		item := ascii.Space.Skip(data, comma+1, Padding)
		return valueStart{item, Adjacent}, ascii.OneOfAt(data, item, "\"'\\")
	}
	return valueStart{ascii.Blank.Skip(data, comma+1, Padding), Argument}, true
}

// afterLineEnd finds the value of a name that has its line to itself.
func afterLineEnd(data []byte, nameEnd, lineEnd int) (valueStart, bool) {
	item := ascii.Space.Skip(data, lineEnd, Padding)
	if ascii.HasAt(data, item, "- ") && endsFlag(data, nameEnd) { // a program's arguments, in YAML
		return valueStart{item + len("- "), Adjacent}, true
	}
	return afterValueKey(data, lineEnd)
}

func endsFlag(data []byte, nameEnd int) bool {
	return ascii.ByteAt(data, ascii.Base64URL.SkipBack(data, nameEnd, LongestName)) == '-'
}

// afterBracket skips a comparison, an accessor or the start of a block, if there is one.
func afterBracket(data []byte, at int, closed bool) int {
	switch data[at] {
	case '.':
		return ascii.AfterPhrase(data, at, ".equals(", ".Equals(")
	case ')':
		return ascii.AfterPhrase(data, at, ") { ") // let(:password) { "..." }
	}
	if closed {
		if value, ok := valueInBlock(data, at); ok { // variable "password" {
			return value
		}
	}
	switch {
	case ascii.Quote.At(data, at+1) && ascii.Alnum.At(data, at-1): // password{"..."}
		return at + 1
	case ascii.HasBefore(data, at, ") "): // fetch('PASSWORD') { '...' }
		return ascii.AfterPhrase(data, at, "{ ")
	}
	return ascii.AfterPhrase(data, at, "{ get; set; } = ", "{ get; } = ")
}

// movedDown finds a long value that a formatter has put on the next line.
func movedDown(data []byte, at int, quotes string) int {
	end := ascii.AfterPhrase(data, at, "(", `\`)
	if !ascii.LineEnd.At(data, end) {
		return at
	}
	next := ascii.Space.Skip(data, end, Padding)
	if ascii.OneOfAt(data, next, quotes) {
		return next
	}
	return at
}

// afterType skips a declaration's type and its equals sign, if a string follows.
func afterType(data []byte, at int) (value int, ok bool) {
	const longestType = 24
	end := ascii.AfterPhrase(data, at, "&'static ")
	limit := end + longestType
	for end < limit && (ascii.Word.At(data, end) || ascii.OneOfAt(data, end, "[]<>&?!")) {
		end++
	}
	value = ascii.AfterPhrase(data, end, " = ", " | None = ", "=")
	if end == at || value == end {
		return 0, false
	}
	if data[end] == '=' && !ascii.HasAtFold(data, at, "str") { // the next of several name=value pairs
		return 0, false
	}
	_, ok = QuotedAt(data, value)
	return value, ok
}
