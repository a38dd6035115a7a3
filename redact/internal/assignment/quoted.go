package assignment

import (
	"bytes"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/naming"
)

func (a *Assignment) holdsQuoted() bool {
	switch {
	case a.isBetweenStrings(), a.isBranchOfCondition():
		return false
	case a.Link == Argument:
		return a.holdsArgument()
	case a.Link == Adjacent:
		return a.holdsAdjacent()
	}
	return true
}

func (a *Assignment) quoteMark() byte { return a.data[a.Value.Start-1] }

// isBetweenStrings finds quotes that close one string and open the next, as in "password=" + p + "&".
func (a *Assignment) isBetweenStrings() bool {
	between := a.data[a.Name.End : a.Value.Start-1]
	if bytes.IndexByte(between, a.quoteMark()) >= 0 || ascii.EndsWith(between, `\`) {
		return false
	}
	before := a.lineBefore()
	return len(before) < ascii.LineReach && ascii.OpenQuote(before) == a.quoteMark()
}

// isBranchOfCondition finds shown ? "password" : "text".
func (a *Assignment) isBranchOfCondition() bool {
	before := a.lineBefore()
	opener := bytes.TrimRight(before, "\"' ")
	return ascii.EndsWith(opener, "?") && len(opener) < len(before)
}

// holdsAdjacent judges a quoted value that only a blank ties to its name.
func (a *Assignment) holdsAdjacent() bool {
	name, value, before := a.NameText(), a.ValueText(), a.lineBefore()
	switch {
	case ascii.Quote.At(a.data, a.Name.End): // in a list, or as a flag's declaration has its help after it
		isValue := value[0] != '-' && ascii.Visible.Covers(value) && (literal.IsStrong(value) || literal.IsPassphrase(value))
		return isValue && (a.isFlag() || a.isSetByCommand())
	case a.standsOut():
		return true
	case a.quoteMark() == '`':
		return ascii.HasBefore(a.data, a.Value.Start, "is `") && literal.IsDense(value)
	case a.isFlag(), ascii.HasAt(name, 0, "PASSWORD"): // SQL's
		return true
	case isDirective(before) && string(name) != "Pass":
		return true
	}
	return literal.IsStrong(value) && (ascii.EndsWith(before, ":") || ascii.Contains(before, " with "))
}

// isSetByCommand finds setx "NAME" "value" and dotnet user-secrets set "Name" "value".
func (a *Assignment) isSetByCommand() bool { return ascii.Contains(a.lineBefore(), "set") }

// holdsArgument tells set("password", "x") and setPassword("x") from a list of
// names and from getPassword("prompt").
func (a *Assignment) holdsArgument() bool {
	const mostBlanks = 2
	next := ascii.ByteAt(a.data, ascii.Blank.Skip(a.data, a.Value.End+1, mostBlanks))
	switch {
	case ascii.Quote.At(a.data, a.Name.End):
		return a.holdsSecondArgument(next)
	case a.data[a.Name.End] == ',':
		return a.holdsPair()
	}
	return a.holdsOnlyArgument(next)
}

// holdsSecondArgument judges call("password", "x"). next is what follows the value.
func (a *Assignment) holdsSecondArgument(next byte) bool {
	const setters ascii.List = " set with put add define getenv get fetch env string header "
	value, before := a.ValueText(), a.lineBefore()
	isLast := ascii.OneOf(next, ").")
	isDefaultOfFlag := literal.IsStrong(value) && ascii.Contains(before, "String") // its help comes after it
	if !isLast && !isDefaultOfFlag {
		return false
	}
	before = bytes.TrimRight(before, "\"' ")
	if !ascii.EndsWith(before, "(") {
		beganOnLineAbove := len(before) == 0
		return beganOnLineAbove && len(value) >= longLiteral && literal.IsDense(value)
	}
	bracket := len(before) - 1
	words := ascii.Words(before[ascii.Word.SkipBack(before, bracket, LongestName):bracket])
	if len(words) == 0 {
		return literal.IsStrong(value)
	}
	return setters.Has(words[0]) || literal.IsRandom(value)
}

// holdsOnlyArgument judges setPassword("x"). next is what follows the value.
func (a *Assignment) holdsOnlyArgument(next byte) bool {
	name, value := a.NameText(), a.ValueText()
	words := ascii.Words(name[bytes.LastIndexByte(name, '.')+1:])
	switch {
	case len(words) == 0:
		return false
	case len(words) == 1 && words[0] == "password" && name[0] == '.': // a step of a builder
		return true
	case next == ',' && !literal.IsStrong(value): // set_password(service, user, password)
		return false
	case words[0] == "set", words[0] == "with":
		return true
	}
	return words[0] != "get" && literal.IsStrong(value) && literal.IsRandom(value)
}

// holdsPair tells put(PASSWORD, "x") and {password, "x"} from encrypt(password, "text").
func (a *Assignment) holdsPair() bool {
	const openers ascii.List = " put( set( setProperty( { "
	before := string(bytes.TrimSpace(a.lineBefore()))
	isPair := openers.Ends(before) || before == "set :"
	return isPair && literal.IsStrong(a.ValueText()) && naming.Of(a.NameText()).IsCredential()
}

// isDirective reports whether a name is the first thing on its line, but for a keyword.
func isDirective(before []byte) bool {
	const keywords ascii.List = " #define ENV ARG set setenv export setx SetEnv "
	first := bytes.TrimSpace(before)
	return len(first) == 0 || keywords.Has(string(first))
}
