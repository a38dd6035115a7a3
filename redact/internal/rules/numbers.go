package rules

import (
	"bytes"
	"path"
	"slices"

	"devtool/redact/internal/match"
)

func digitsOf(text []byte) []byte {
	return slices.DeleteFunc(bytes.Clone(text), func(b byte) bool { return classes[b] != digit })
}

// standsAlone reports whether a number is not part of a longer one, of a
// fraction, a version, an id or a path.
func standsAlone(data []byte, s match.Span) bool {
	const idGroup = 4 // the shortest group of a UUID
	before, after := byteAt(data, s.Start-1), byteAt(data, s.End)
	followsNumber := oneOf(before, ".-/") && digit.at(data, s.Start-2)
	followsID := oneOf(before, ".-") && deepInRun(data, s.Start-1, hexDigit, idGroup)
	hasExtension := hasAt(data, s.End, "-x")
	goesOn := oneOf(after, ".-") && alnum.at(data, s.End+1) && !hasExtension
	return !followsNumber && !followsID && !goesOn
}

// isAnnounced reports whether one of the words comes shortly before a place,
// or heads a table's columns.
func isAnnounced(t *match.Text, at int, cues list) bool {
	const cueReach = 60 // a label, or the start of a sentence
	before := lineBefore(t.Data, at)
	before = before[max(0, len(before)-cueReach):]
	if ext := path.Ext(t.Path); ext == ".csv" || ext == ".tsv" {
		before = lineAfter(t.Data, 0)
	}
	return slices.ContainsFunc(words(before), cues.has)
}

// inSentence reports whether a number stands in prose, and not in a formula or a row of numbers.
func inSentence(t *match.Text, s match.Span) bool {
	if languageOf(t.Path) != prose && path.Ext(t.Path) != "" {
		return false
	}
	if visible.at(t.Data, s.Start-1) && !oneOf(t.Data[s.Start-1], "(\"'*_>|") {
		return false
	}
	previous, next := fieldsAround(t.Data, s)
	if isInteger(previous) && isInteger(next) {
		return false
	}
	afterOperator := oneOf(byteAt(previous, len(previous)-1), "=<+/{[%$#")
	beforeOperator := oneOf(byteAt(next, 0), "=*+/}]%")
	return !afterOperator && !beforeOperator
}

// fieldsAround returns what stands on each side of a span on its line, up to a blank.
func fieldsAround(data []byte, s match.Span) (previous, next []byte) {
	before := bytes.Fields(lineBefore(data, s.Start))
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	after := bytes.Fields(lineAfter(data, s.End))
	if len(after) > 0 {
		next = after[0]
	}
	return previous, next
}

func isInteger(field []byte) bool {
	return digit.at(field, 0) && digit.covers(bytes.TrimRight(field, ","))
}
