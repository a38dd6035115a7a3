package source

import (
	"iter"
	"sort"
	"strings"

	"devtool/checklists/internal/spelling"
)

// Token is a place among a file's tokens. It may lie outside them, where it is
// empty, so a reader can look ahead and behind freely.
type Token struct {
	file  *File
	Index int
}

// What Starts takes for any word and for any string.
const (
	AnyWord   = "<word>"
	AnyString = "<string>"
)

// lookahead is how many tokens may lie between a keyword and its body.
const lookahead = 200

// Token is the file's token with that index.
func (f *File) Token(index int) Token { return Token{f, index} }

// Top stands for a bracket around the whole file. It does not exist.
func (f *File) Top() Token { return Token{f, -1} }

// Tokens yields every token.
func (f *File) Tokens() iter.Seq[Token] {
	return func(yield func(Token) bool) {
		for i := 0; i < len(f.tokens) && yield(Token{f, i}); {
			i++
		}
	}
}

// TokenAt is the token around the offset, if there is one.
func (f *File) TokenAt(at int) Token {
	i := sort.Search(len(f.tokens), func(i int) bool { return f.tokens[i].End > at })
	if i == len(f.tokens) || f.tokens[i].Start > at {
		return f.Top()
	}
	return Token{f, i}
}

func (t Token) data() token {
	if !t.Exists() {
		end := len(t.file.Text)
		return token{Span: Span{end, end}, parent: -1, partner: int32(t.Index), startsLine: true}
	}
	return t.file.tokens[t.Index]
}

// Exists reports whether the place lies within the file.
func (t Token) Exists() bool { return t.Index >= 0 && t.Index < len(t.file.tokens) }

// IsWord reports whether t is an identifier, a keyword or a number.
func (t Token) IsWord() bool { return t.data().kind == wordToken }

// IsString reports whether t is a string or a regex.
func (t Token) IsString() bool { return t.data().kind == stringToken }

// StartsLine reports whether t is the first token on its line.
func (t Token) StartsLine() bool { return t.data().startsLine }

// Offset is where t starts in the text.
func (t Token) Offset() int { return t.data().Start }

// Indent is that of t's line.
func (t Token) Indent() int { return Indent(LineAt(t.file.Text, t.Offset())) }

// Plus is the token n places on, or back.
func (t Token) Plus(n int) Token { return Token{t.file, t.Index + n} }

// Next is the token after t.
func (t Token) Next() Token { return t.Plus(1) }

// Prev is the token before t.
func (t Token) Prev() Token { return t.Plus(-1) }

// Parent is the bracket that encloses t.
func (t Token) Parent() Token { return Token{t.file, int(t.data().parent)} }

// Partner is the other one of a pair of brackets.
func (t Token) Partner() Token { return Token{t.file, int(t.data().partner)} }

// Skip is the token after t, or after the brackets that t opens.
func (t Token) Skip() Token { return Token{t.file, max(t.Index, t.Partner().Index) + 1} }

// Through spans the text from t to last.
func (t Token) Through(last Token) Span { return Span{t.Offset(), max(t.Offset(), last.data().End)} }

// TextThrough is the text from t to last.
func (t Token) TextThrough(last Token) string {
	span := t.Through(last)
	return t.file.Text[span.Start:span.End]
}

// Text is t as written.
func (t Token) Text() string { return t.TextThrough(t) }

// Content is what a string holds between its quotes, or "".
func (t Token) Content() string {
	text := t.Text()
	if !t.IsString() || len(text) < 2 || text[0] == '/' {
		return ""
	}
	return text[1 : len(text)-1]
}

// Is reports whether t is one of a list of keywords and signs, with spaces between them.
func (t Token) Is(list string) bool {
	switch list {
	case AnyWord:
		return t.IsWord()
	case AnyString:
		return t.IsString()
	}
	return spelling.OneOf(t.Text(), list)
}

// Starts reports whether Is holds for t and for the tokens after it, each with its own list.
func (t Token) Starts(lists ...string) bool {
	for i, list := range lists {
		if !t.Plus(i).Is(list) {
			return false
		}
	}
	return true
}

// Children yields the tokens directly inside the bracket t.
func (t Token) Children() iter.Seq[Token] {
	end := t.Partner().Index
	if t.Index < 0 {
		end = len(t.file.tokens)
	}
	return func(yield func(Token) bool) {
		for child := t.Next(); child.Index < end && yield(child); {
			child = child.Skip()
		}
	}
}

// Find gives the first of the wanted tokens from t on, at its depth and before any of the stops.
func (t Token) Find(wanted, stops string) (Token, bool) {
	parent := t.Parent()
	for range lookahead {
		if t.Is(wanted) {
			return t, true
		}
		if !t.Exists() || t.Parent() != parent || t.Is(stops) {
			break
		}
		t = t.Skip()
	}
	return t, false
}

// NextStatement is the first token of the next line at t's depth, or the one after a semicolon.
func (t Token) NextStatement() Token {
	t = t.Skip()
	for t.Exists() && !t.Prev().Is(";") && (!t.StartsLine() || t.Prev().Is(`\`)) {
		t = t.Skip()
	}
	return t
}

// Callee names what the bracket t calls or indexes: receiver.name(, with any type arguments.
func (t Token) Callee() (receiver, name string) {
	const maxTypeArguments = 16 // in tokens
	callee := t.Prev()
	if callee.Is(">") {
		for t.Index-callee.Index < maxTypeArguments && !callee.Is("<") {
			callee = callee.Prev()
		}
		callee = callee.Prev()
	}
	if callee.Is("! ::") {
		callee = callee.Prev()
	}
	if !callee.IsWord() {
		return "", ""
	}
	if !callee.Prev().Is(". :: ->") {
		return "", callee.Text()
	}
	object := callee.Plus(-2)
	if object.Is(")") {
		object = object.Partner().Prev()
	}
	return object.Text(), callee.Text()
}

// Label is the key or variable that the value at t is given to, or "".
func (t Token) Label() string {
	if !t.Prev().Is(": = := =>") {
		return ""
	}
	return strings.Trim(t.Plus(-2).Text(), `"'`)
}

// Declare records the word or string at t, unless d has a name of its own.
func (t Token) Declare(d Decl) {
	switch {
	case d.Name != "":
	case t.IsWord():
		d.Name = t.Text()
	default:
		d.Name = t.Content()
	}
	d.At = t.Offset()
	if d.Name != "" && d.Name != "_" && !t.file.Tests.Has(d.At) {
		t.file.Decls = append(t.file.Decls, d)
	}
}

// DeclareValues records the strings directly inside the bracket t as the values of owner.
func (t Token) DeclareValues(owner string) {
	for child := range t.Children() {
		if spelling.IsName(child.Content(), "-.") {
			child.Declare(Decl{Kind: Value, Owner: owner, Public: true})
		}
	}
}
