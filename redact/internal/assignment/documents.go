package assignment

import (
	"bytes"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/literal"
)

// This file has the ways in which documents set a value apart from its name.

// afterValueKey finds the second half of {"name": "DB_PASSWORD", "value": ...},
// also in YAML, among XML's attributes and as a default in a call.
func afterValueKey(data []byte, at int) (valueStart, bool) {
	key := ascii.Quote.Skip(data, ascii.Space.Skip(data, at, Padding), 1)
	value := ascii.AfterPhrase(data, key, "value=", "Value=", "android:value=", "content=", "default=", "default: ", "defaultValue=")
	if value > key {
		return assignedAt(value), ascii.Quote.At(data, value)
	}
	key = ascii.AfterPhrase(data, key, "Parameter") // CloudFormation's
	if !ascii.HasAtFold(data, key, "value") {
		return valueStart{}, false
	}
	sign := ascii.Blank.Skip(data, ascii.Quote.Skip(data, key+len("value"), 1), Padding)
	return assignedAt(ascii.Blank.Skip(data, sign+1, Padding)), ascii.OneOfAt(data, sign, ":=")
}

// afterValueTag finds the value after </key> in a property list or </name> in a property.
func afterValueTag(data []byte, at int) (value int, ok bool) {
	closed := ascii.AfterPhrase(data, at, "</key>", "</name>")
	if closed == at {
		return 0, false
	}
	tag := ascii.Space.Skip(data, closed, Padding)
	value = ascii.AfterPhrase(data, tag, "<string>", "<value>")
	return value, value > tag
}

// valueInBlock finds the default or the value in the block that opens at a
// place, as Terraform, CloudFormation and ARM templates declare a variable.
func valueInBlock(data []byte, opening int) (value int, ok bool) {
	const reach = 600 // a type and a long description
	inside := ascii.AfterPhrase(data, opening, "{")
	if !ascii.LineEnd.At(data, inside) {
		return valueOnOneLine(data, opening)
	}
	outer, members := ascii.IndentAt(data, opening), 0
	for line := range ascii.Lines(data, inside, inside+reach) {
		if members == 0 {
			members = line.Indent
		}
		if line.Indent <= outer {
			break
		}
		if value, ok := afterDefaultKey(data, line.Start); ok && line.Indent == members {
			return value, true
		}
	}
	return 0, false
}

// valueOnOneLine is valueInBlock for { type = string, default = "..." }.
func valueOnOneLine(data []byte, opening int) (value int, ok bool) {
	if ascii.ByteAt(data, opening) != '{' {
		return 0, false
	}
	members, _, _ := bytes.Cut(ascii.LineAfter(data, opening+1), []byte("}"))
	at := opening + 1
	for member := range bytes.SplitAfterSeq(members, []byte(",")) {
		if value, ok := afterDefaultKey(data, ascii.Blank.Skip(data, at, Padding)); ok {
			return value, ascii.Quote.At(data, value)
		}
		at += len(member)
	}
	return 0, false
}

func afterDefaultKey(data []byte, at int) (value int, ok bool) {
	key := ascii.Quote.Skip(data, at, 1)
	end := ascii.AfterPhrase(data, key, "defaultValue", "default", "Default", "value", "Value")
	if end == key {
		return 0, false
	}
	sign := ascii.Blank.Skip(data, ascii.Quote.Skip(data, end, 1), Padding)
	return ascii.Blank.Skip(data, sign+1, Padding), ascii.OneOfAt(data, sign, ":=")
}

// afterYAMLMarks skips an anchor or a tag, and the way to a value that has the next line to itself.
func afterYAMLMarks(data []byte, at int) int {
	switch ascii.ByteAt(data, at) {
	case '&':
		anchorEnd := ascii.Base64URL.Skip(data, at+1, Padding)
		if ascii.ByteAt(data, anchorEnd) == ' ' {
			return anchorEnd + 1
		}
	case '!':
		return ascii.AfterPhrase(data, at, "!!str ")
	}
	if value, ok := valueOnNextLine(data, at); ok {
		return value
	}
	return at
}

func valueOnNextLine(data []byte, at int) (value int, ok bool) {
	const longEnough = 16 // not to be the first key of a map, or a word in a list
	header := ascii.AfterPhrase(data, at, "|-", ">-", "|", ">")
	if !ascii.LineEnd.At(data, header) {
		return 0, false
	}
	start := ascii.AfterPhrase(data, ascii.Space.Skip(data, header, Padding), "- ")
	end := (ascii.Base64Std | ascii.Base64URL | ascii.Equals).Skip(data, start, ascii.LineReach)
	if end < len(data) && !ascii.LineEnd.At(data, end) {
		return 0, false
	}
	if header == at {
		return start, end-start >= longEnough && literal.IsDense(data[start:end])
	}
	next := ascii.Space.Skip(data, end, Padding)
	goesOn := ascii.Base64Std.At(data, next) && !ascii.Contains(ascii.LineAfter(data, next), ":")
	return start, !goesOn
}
