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
	numbers     bool // the value is the elements of an array of bytes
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
		if bytes.HasPrefix(data[at:], data[a.name.Start:at]) { // key=key=
			return a, false
		}
		if a.value, a.numbers = byteListAt(data, at); !a.numbers {
			a.value = a.bareAt(t, at)
		}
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
