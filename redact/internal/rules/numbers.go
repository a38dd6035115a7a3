package rules

import (
	"bytes"
	"path"
	"slices"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/match"
)

func digitsOf(text []byte) []byte {
	return slices.DeleteFunc(bytes.Clone(text), func(b byte) bool { return !ascii.Digit.Has(b) })
}

// standsAlone reports whether a number is not part of a longer one, of a
// fraction, a version, an id or a path.
func standsAlone(data []byte, s match.Span) bool {
	const idGroup = 4 // the shortest group of a UUID
	before, after := ascii.ByteAt(data, s.Start-1), ascii.ByteAt(data, s.End)
	followsNumber := ascii.OneOf(before, ".-/") && ascii.Digit.At(data, s.Start-2)
	followsID := ascii.OneOf(before, ".-") && ascii.DeepInRun(data, s.Start-1, ascii.HexDigit, idGroup)
	hasExtension := ascii.HasAt(data, s.End, "-x")
	goesOn := ascii.OneOf(after, ".-") && ascii.Alnum.At(data, s.End+1) && !hasExtension
	return !followsNumber && !followsID && !goesOn
}

// isAnnounced reports whether one of the words comes shortly before a place,
// or heads a table's columns.
func isAnnounced(t *match.Text, at int, cues ascii.List) bool {
	const cueReach = 60 // a label, or the start of a sentence
	before := ascii.LineBefore(t.Data, at)
	before = before[max(0, len(before)-cueReach):]
	if ext := path.Ext(t.Path); ext == ".csv" || ext == ".tsv" {
		before = ascii.LineAfter(t.Data, 0)
	}
	return cues.HasWordOf(before)
}

// inSentence reports whether a number stands in prose, and not in a formula or a row of numbers.
func inSentence(t *match.Text, s match.Span) bool {
	if filekind.LanguageOf(t.Path) != filekind.Prose && path.Ext(t.Path) != "" {
		return false
	}
	if ascii.Visible.At(t.Data, s.Start-1) && !ascii.OneOf(t.Data[s.Start-1], "(\"'*_>|") {
		return false
	}
	previous, next := fieldsAround(t.Data, s)
	if isInteger(previous) && isInteger(next) {
		return false
	}
	afterOperator := ascii.OneOf(ascii.ByteAt(previous, len(previous)-1), "=<+/{[%$#")
	beforeOperator := ascii.OneOf(ascii.ByteAt(next, 0), "=*+/}]%")
	return !afterOperator && !beforeOperator
}

// fieldsAround returns what stands on each side of a span on its line, up to a blank.
func fieldsAround(data []byte, s match.Span) (previous, next []byte) {
	before := bytes.Fields(ascii.LineBefore(data, s.Start))
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	after := bytes.Fields(ascii.LineAfter(data, s.End))
	if len(after) > 0 {
		next = after[0]
	}
	return previous, next
}

func isInteger(field []byte) bool {
	return ascii.Digit.At(field, 0) && ascii.Digit.Covers(bytes.TrimRight(field, ","))
}
