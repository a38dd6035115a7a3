// Package assignment reads a name with the literal that it is given, in any
// language and without parsing the file. It does not judge the value.
package assignment

import (
	"bytes"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/match"
)

// How far reading goes.
const (
	LongestName  = 80
	longestValue = 4 << 10
	// Padding is the most blanks that line values up.
	Padding       = 40
	shortestValue = 4
	// longLiteral is the length from which a random value needs no quotes to stand out.
	longLiteral = 20
)

// Link is how a value is tied to its name.
type Link uint8

// The links.
const (
	Assigned Link = iota // name = value, name: value, <name>value
	Argument             // name("value"), set("name", "value")
	Adjacent             // --name value, name "value"
)

// Assignment is a name with the literal that it is given.
type Assignment struct {
	Name, Value match.Span
	Link        Link
	Quoted      bool
	Numbers     bool // the value is the elements of an array of bytes

	data []byte
	path string
}

// At reads the name around a keyword and what may be its value. Most keywords
// in code have none, and this finds that out in a few bytes.
func At(t *match.Text, keyword match.Span) (a Assignment, ok bool) {
	data := t.Data
	nameEnd := ascii.Base64URL.Skip(data, keyword.End, LongestName)
	isTestResult := ascii.HasAt(data, keyword.Start-len("--- "), "--- PASS")
	if nameEnd-keyword.End == LongestName || isTestResult {
		return a, false
	}
	start, ok := afterName(data, nameEnd)
	if !ok {
		return a, false
	}
	a = Assignment{Link: start.link, data: data, path: t.Path}
	a.Value, a.Quoted = QuotedAt(data, start.at)
	if !a.Quoted && (a.Link == Argument || !ascii.Visible.At(data, start.at)) {
		return a, false
	}
	a.Name = match.Span{Start: nameStart(data, keyword.Start), End: nameEnd}
	if !a.Quoted {
		a.readUnquoted(start.at)
	}
	return a, a.Value.Len() >= shortestValue
}

func nameStart(data []byte, from int) int {
	start := (ascii.Base64URL | ascii.Dot).SkipBack(data, from, LongestName)
	if ascii.IsEscape(data, start) {
		return start + 1
	}
	return start
}

func (a *Assignment) readUnquoted(at int) {
	repeatsName := bytes.HasPrefix(a.data[at:], a.data[a.Name.Start:at]) // key=key=
	if repeatsName {
		return
	}
	a.Value, a.Numbers = byteListAt(a.data, at)
	if !a.Numbers {
		a.Value = a.bareAt(at)
	}
}

// Holds reports whether the text around bears the assignment out. It costs
// more than judging the value, and so comes last.
func (a *Assignment) Holds() bool {
	if a.Quoted {
		return a.holdsQuoted()
	}
	return a.holdsBare()
}

// AssignedAfter reads the literal that is assigned to the name that ends at a place.
func AssignedAfter(data []byte, nameEnd int) (value match.Span, ok bool) {
	start, ok := afterName(data, nameEnd)
	if !ok || start.link != Assigned {
		return value, false
	}
	if value, ok := QuotedAt(data, start.at); ok {
		return value, true
	}
	value = match.Span{Start: start.at, End: ascii.Base64URL.Skip(data, start.at, Padding)}
	return value, ascii.HasAt(data, nameEnd, ": ") && ascii.LineEnd.At(data, value.End)
}

// NameText is the name as it is written.
func (a *Assignment) NameText() []byte { return a.data[a.Name.Start:a.Name.End] }

// ValueText is the value as it is written, without its quotes.
func (a *Assignment) ValueText() []byte { return a.data[a.Value.Start:a.Value.End] }

func (a *Assignment) isFlag() bool { return a.data[a.Name.Start] == '-' }

func (a *Assignment) lineBefore() []byte { return ascii.LineBefore(a.data, a.Name.Start) }
