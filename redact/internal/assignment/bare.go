package assignment

import (
	"bytes"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

// isTight tells name=value, as shells and URLs have it.
func (a *Assignment) isTight(value int) bool {
	return value == a.Name.End+1 && a.data[a.Name.End] == '='
}

// standsOut reports whether a name and a value are plain enough to need nothing but a blank between them.
func (a *Assignment) standsOut() bool {
	return a.Value.Len() >= longLiteral && literal.IsDense(a.ValueText()) && naming.Of(a.NameText()).IsCredential()
}

// bareAt reads a value without quotes, unless it is plainly an expression or a word of a sentence.
func (a *Assignment) bareAt(at int) (value match.Span) {
	const longestWithSigns = 128
	data, language := a.data, filekind.LanguageOf(a.path)
	isWordOfSentence := a.Link == Adjacent && !a.isFlag() && language != filekind.Settings
	if isWordOfSentence && ascii.Base64URL.Skip(data, at, longLiteral) < at+longLiteral {
		return value
	}
	end := (ascii.Visible &^ ascii.Quote).Skip(data, ascii.Base64Std.Skip(data, at, longestValue), longestWithSigns)
	isExpression := language == filekind.Code && !a.isTight(at) && !a.isFlag()
	if isExpression && (end-at < longLiteral || !ascii.LineEnd.At(data, end) && !a.isLongInString(at, end)) {
		return value
	}
	value = match.Span{Start: at, End: end}
	if language == filekind.Code || !a.fillsItsLine(value) {
		value.End = at + a.bareLength(at, data[at:end])
	}
	return value
}

// isLongInString finds "... secret = KEY ...", as a record or a log line quotes a setting.
func (a *Assignment) isLongInString(at, end int) bool {
	run := a.data[at:(ascii.Base64Std|ascii.Equals).Skip(a.data, at, end-at)]
	return isNoIdentifier(run) && ascii.OpenQuote(a.lineBefore()) != 0
}

// fillsItsLine reports whether a line is one setting with a generated value, in which no sign is syntax.
func (a *Assignment) fillsItsLine(value match.Span) bool {
	const (
		shortest            = 12
		openers  ascii.List = " export - "
	)
	text := a.data[value.Start:value.End]
	endsLine := value.End == len(a.data) || ascii.LineEnd.At(a.data, value.End)
	switch {
	case !endsLine, len(text) < shortest, ascii.OneOf(text[len(text)-1], ",;"):
		return false
	case ascii.Contains(text, "</"), ascii.Contains(text, `\n`), !ascii.Digit.In(text), !literal.IsNoise(text):
		return false
	}
	before := bytes.TrimSpace(a.lineBefore())
	return len(before) == 0 || openers.Has(string(before))
}

// bareLength cuts a run of visible bytes where the text around it takes over.
func (a *Assignment) bareLength(at int, run []byte) int {
	beforeName := ascii.ByteAt(a.data, a.Name.Start-1)
	if beforeName == ';' && !ascii.Contains(run, "&amp;") { // a connection string, whose values may hold any sign
		return len(cutAt(run, ";", "</", `\n`))
	}
	run = cutAt(run, "]]>", `\`, "<", "(")
	switch {
	case ascii.OneOf(beforeName, "?&"): // a query string
		run = cutAt(run, "&", ";", "#", ")")
	case a.isTight(at):
		run = cutAt(run, ";")
	}
	separator := bytes.IndexAny(run, "&,")
	if separator >= 0 && bytes.IndexByte(run[separator:], '=') > 1 { // another name=value follows
		run = run[:separator]
	}
	if ascii.EndsWith(run, "...") || bytes.ContainsAny(run, "{[") { // what shows it to be no secret stays
		return len(run)
	}
	return len(bytes.TrimRight(run, ",;.)}]>"))
}

func cutAt(run []byte, stops ...string) []byte {
	for _, stop := range stops {
		run, _, _ = bytes.Cut(run, []byte(stop))
	}
	return run
}

func (a *Assignment) holdsBare() bool {
	rest := bytes.TrimSpace(ascii.LineAfter(a.data, a.Value.End))
	switch {
	case a.goesOn(), a.isPublicSyntax():
		return false
	case ascii.HasBefore(a.data, a.Value.Start, "[CDATA["):
		return true
	case ascii.HasBefore(a.data, a.Value.Start, ">"):
		return ascii.OneOfAt(a.data, a.Name.Start-1, `<>":`) && ascii.HasAt(rest, 0, "</")
	case filekind.LanguageOf(a.path) == filekind.Code:
		return a.holdsBareInCode()
	}
	return a.holdsBareInText(rest)
}

// goesOn reports whether the value is only the start of a call, an index or a string.
func (a *Assignment) goesOn() bool {
	opensString := ascii.Quote.At(a.data, a.Value.End) && ascii.Alnum.At(a.data, a.Value.End+1)
	return opensString || ascii.OneOfAt(a.data, a.Value.End, "([")
}

// isPublicSyntax finds a status image's address, whose token is meant to be shown, and io.group:artifact.
func (a *Assignment) isPublicSyntax() bool {
	before := a.lineBefore()
	isBadge := ascii.Contains(before, ".svg?") || ascii.Contains(before, "shields.io/")
	isCoordinate := ascii.HasBefore(a.data, a.Value.Start, ":") && ascii.Dot.At(a.data, a.Name.Start+len("io"))
	return isBadge || isCoordinate
}

// holdsBareInText judges a value in settings or prose, given the rest of its line.
func (a *Assignment) holdsBareInText(rest []byte) bool {
	value, tight := a.ValueText(), a.isTight(a.Value.Start)
	inProse := filekind.LanguageOf(a.path) == filekind.Prose
	switch {
	case a.isFlag():
		isWordOfSentence := inProse && !tight && ascii.Letter.Covers(value) && !literal.IsRandom(value)
		return value[0] != '-' && !isWordOfSentence
	case tight:
		isArgumentInSample := inProse && ascii.OneOfAt(rest, 0, ",)")
		return !isArgumentInSample || literal.IsRandom(value)
	case a.Link == Adjacent:
		return a.holdsBareAdjacent(rest)
	case inProse:
		isAlone := len(rest) == 0 && !(ascii.Alnum | ascii.NonASCII).In(a.lineBefore())
		return literal.IsStrong(value) || isAlone && !ascii.Upper.In(value)
	}
	return len(rest) == 0 || ascii.OneOf(rest[0], "#,;}\"'\\") || literal.IsRandom(value)
}

func (a *Assignment) holdsBareAdjacent(rest []byte) bool {
	before := a.lineBefore()
	isMoreThanWord := literal.IsStrong(a.ValueText()) || literal.IsPassphrase(a.ValueText())
	if isDirective(before) && len(rest) == 0 && isMoreThanWord {
		return true
	}
	return ascii.HasAtFold(before, 0, "machine ") || a.standsOut() // .netrc's
}

// holdsBareInCode accepts settings that code holds in a string or a comment.
func (a *Assignment) holdsBareInCode() bool {
	value := a.ValueText()
	isOption := a.isFlag() && !ascii.Letter.Covers(value)
	switch {
	case a.Link == Adjacent && !a.isFlag() && !a.standsOut():
		return false
	case isNoIdentifier(value):
		return true
	case !a.isTight(a.Value.Start) && !isOption:
		return false
	case ascii.Contains(value, "["), !ascii.InStringOrComment(a.data, a.Name.Start):
		return false
	}
	isOneOfSettings := ascii.OneOfAt(a.data, a.Name.Start-1, "?&;-")
	isArgument := ascii.OneOfAt(a.data, a.Value.End, ",)")
	return isOneOfSettings || a.isFlag() || !isArgument
}

// isNoIdentifier reports whether nobody would name a variable so.
func isNoIdentifier(text []byte) bool {
	const walletKey = len("0x") + 64
	switch {
	case len(text) < longLiteral, (ascii.Dot | ascii.Underscore | ascii.OtherSign).In(text):
		return false
	case ascii.HasAt(text, 0, "0x") && len(text) != walletKey: // a number
		return false
	}
	return ascii.Digit.In(text) && literal.IsRandom(text) || literal.IsNoise(text)
}
