package rules

import (
	"bytes"

	"devtool/redact/internal/match"
)

// longLiteral is the length from which a random value needs no quotes to stand out.
const longLiteral = 20

func (a *assignment) isFlag(data []byte) bool { return data[a.name.Start] == '-' }

// isTight tells name=value, as shells and URLs have it.
func (a *assignment) isTight(data []byte, at int) bool {
	return at == a.name.End+1 && data[a.name.End] == '='
}

// standsOut reports whether a name and a value are plain enough to need nothing but a blank between them.
func (a *assignment) standsOut(data []byte) bool {
	return a.value.Len() >= longLiteral && isDense(data[a.value.Start:a.value.End]) && kindOfName(data[a.name.Start:a.name.End]) > saltName
}

// bareAt reads a value without quotes, unless it is plainly an expression or a word of a sentence.
func (a *assignment) bareAt(t *match.Text, at int) (value match.Span) {
	data, language := t.Data, languageOf(t.Path)
	if a.link == adjacent && !a.isFlag(data) && language != settings && base64URL.skip(data, at, longLiteral) < at+longLiteral {
		return value
	}
	tight, end := a.isTight(data, at), (visible&^quote).skip(data, base64Std.skip(data, at, longestValue), lineReach/2)
	if language == code && !tight && !a.isFlag(data) && (end-at < longLiteral || !lineEnd.at(data, end)) {
		return value
	}
	return span(at, at+bareLength(data[at:end], tight, byteAt(data, a.name.Start-1)))
}

func (a *assignment) holdsBare(t *match.Text) bool {
	data, value, language := t.Data, t.Bytes(a.value), languageOf(t.Path)
	tight, opener := a.isTight(data, a.value.Start), data[a.value.Start-1]
	before, rest := lineBefore(data, a.name.Start), bytes.TrimSpace(lineAfter(data, a.value.End))
	switch {
	case oneOf(byteAt(data, a.value.End), "(["), quote.at(data, a.value.End) && alnum.at(data, a.value.End+1),
		isBadge(before), opener == ':' && dot.at(data, a.name.Start+2): // io.group:artifact
		return false
	case hasAt(data, a.value.Start-len("[CDATA["), "[CDATA["):
		return true
	case opener == '>':
		return oneOf(byteAt(data, a.name.Start-1), `<>":`) && hasAt(rest, 0, "</")
	case language == code:
		return (a.link != adjacent || a.isFlag(data) || a.standsOut(data)) && a.holdsBareInCode(data, tight || a.isFlag(data) && !letter.covers(value))
	case a.isFlag(data):
		return value[0] != '-' && (tight || language == settings || !letter.covers(value))
	case tight:
		return language != prose || !oneOf(byteAt(rest, 0), ",)") || isRandom(value)
	case a.link == adjacent:
		return isDirective(before) && len(rest) == 0 && isStrong(value) || hasAtFold(before, 0, "machine ") ||
			a.standsOut(data)
	case language == prose:
		return isStrong(value) || len(rest) == 0 && classesIn(before)&(alnum|nonASCII) == 0 && classesIn(value)&upper == 0
	}
	return len(rest) == 0 || oneOf(rest[0], "#,;}\"'\\") || isRandom(value)
}

// holdsBareInCode accepts settings that code holds in a string or a comment.
func (a *assignment) holdsBareInCode(data []byte, tight bool) bool {
	text := data[a.value.Start:a.value.End]
	if len(text) >= longLiteral && (classesIn(text)&digit != 0 && isRandom(text) || oddness(text) > 0.5) && classesIn(text)&(dot|underscore|otherSign) == 0 && (!hasAt(text, 0, "0x") || len(text) == 66) {
		return true // no one names a variable so
	}
	if !tight || bytes.IndexByte(text, '[') >= 0 || !inText(data, a.name.Start) {
		return false
	}
	return oneOf(byteAt(data, a.name.Start-1), "?&;-") || a.isFlag(data) || !oneOf(byteAt(data, a.value.End), ",)")
}

// bareLength cuts a run of visible bytes where the text around it takes over.
func bareLength(run []byte, tight bool, beforeName byte) int {
	if beforeName == ';' && !bytes.Contains(run, []byte("&amp;")) { // a connection string, whose values may hold any sign
		for _, stop := range [...]string{";", "</", `\n`} {
			run, _, _ = bytes.Cut(run, []byte(stop))
		}
		return len(run)
	}
	run, _, _ = bytes.Cut(run, []byte("]]>"))
	stops := `\<(`
	if oneOf(beforeName, "?&") {
		stops += "&;#)"
	} else if tight {
		stops += ";"
	}
	if i := bytes.IndexAny(run, stops); i >= 0 {
		run = run[:i]
	}
	if i := bytes.IndexAny(run, "&,"); i >= 0 && bytes.IndexByte(run[i:], '=') > 1 {
		run = run[:i]
	}
	if bytes.HasSuffix(run, []byte("...")) || bytes.ContainsAny(run, "{[") {
		return len(run)
	}
	return len(bytes.TrimRight(run, ",;.)}]>"))
}

// isBadge finds the address of a status image, whose token is meant to be shown.
func isBadge(before []byte) bool {
	return bytes.Contains(before, []byte(".svg?")) || bytes.Contains(before, []byte("shields.io/"))
}
