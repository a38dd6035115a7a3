package source

import (
	"strings"

	"devtool/checklists/internal/spelling"
)

// Syntax is what the lexer must know about a language.
type Syntax struct {
	SlashComments  bool // both // and /* */
	NestedComments bool
	HashComments   bool
	TripleQuotes   bool
	RawBackticks   bool
	Templates      bool // backticks that hold ${code}
	Regexes        bool // between slashes
	LongStrings    bool // a string may span lines
	Lifetimes      bool // 'a opens no string, and r#"..."# is one
}

type tokenKind uint8

const (
	noToken tokenKind = iota
	wordToken
	stringToken
	punctuationToken
)

type token struct {
	Span
	parent     int32 // the bracket that encloses it, or -1
	partner    int32 // for a bracket, the other one; else itself
	kind       tokenKind
	startsLine bool
}

// MaxNesting bounds recursion. Anything nested deeper is read as flat text.
const MaxNesting = 200

type lexer struct {
	*File
	Syntax
	open      []int32
	lineStart bool
}

func (f *File) lex() {
	const usualTokenSize = 6
	f.tokens = make([]token, 0, len(f.Text)/usualTokenSize)
	l := lexer{File: f, Syntax: f.Language.Syntax, lineStart: true}
	for at := 0; at < len(f.Text); {
		switch f.Text[at] {
		case '\n':
			l.lineStart = true
			at++
		case ' ', '\t', '\r':
			at++
		default:
			at = l.next(at)
		}
	}
	for _, unclosed := range l.open {
		f.tokens[unclosed].partner = int32(len(f.tokens))
	}
}

// next reads the comment or token at the offset and returns its end.
func (l *lexer) next(at int) int {
	if end := l.commentEnd(at); end > 0 {
		l.comments = append(l.comments, Span{at, end})
		l.lineStart = l.lineStart || l.Text[end-1] == '\n'
		return end
	}
	if end := l.stringEnd(at); end > 0 {
		return l.emit(stringToken, at, end)
	}
	if word := spelling.FirstName(l.Text[at:], ""); word != "" {
		return l.emit(wordToken, at, at+len(word))
	}
	switch l.Text[at:min(at+2, len(l.Text))] {
	case "::", ":=", "==", "!=", "=>", "->":
		return l.emit(punctuationToken, at, at+2)
	}
	return l.emit(punctuationToken, at, at+1)
}

// commentEnd is the end of the comment or docstring that starts at the offset, or 0.
func (l *lexer) commentEnd(at int) int {
	rest := l.Text[at:]
	startsStatement := l.lineStart && len(l.open) == 0
	switch {
	case l.SlashComments && strings.HasPrefix(rest, "//"), l.HashComments && rest[0] == '#':
		return after(l.Text, at, "\n")
	case l.SlashComments && strings.HasPrefix(rest, "/*"):
		return l.blockCommentEnd(at)
	case l.HashComments && startsStatement:
		return l.tripleQuoteEnd(at)
	}
	return 0
}

func (l *lexer) blockCommentEnd(at int) int {
	depth := 1
	for at += 2; at < len(l.Text) && depth > 0; at++ {
		switch pair := l.Text[at:min(at+2, len(l.Text))]; {
		case pair == "*/":
			depth--
			at++
		case pair == "/*" && l.NestedComments:
			depth++
			at++
		}
	}
	return at
}

func (l *lexer) tripleQuoteEnd(at int) int {
	quotes := l.Text[at:min(at+3, len(l.Text))]
	if l.TripleQuotes && (quotes == `"""` || quotes == "'''") {
		return after(l.Text, at+3, quotes)
	}
	return 0
}

// after is the offset just past the next closer, or the end of the text.
func after(text string, from int, closer string) int {
	if i := strings.Index(text[from:], closer); i >= 0 {
		return from + i + len(closer)
	}
	return len(text)
}

// stringEnd is the end of the string or regex that starts at the offset, or 0.
func (l *lexer) stringEnd(at int) int {
	switch c := l.Text[at]; {
	case c == '`' && l.Templates:
		return templateEnd(l.Text, at, 0)
	case c == '`' && l.RawBackticks:
		return after(l.Text, at+1, "`")
	case c == 'r' && l.Lifetimes:
		return rawStringEnd(l.Text, at)
	case c == '\'' && l.Lifetimes:
		name := spelling.FirstName(l.Text[at+1:], "")
		if name == "" || strings.HasPrefix(l.Text[at+1+len(name):], "'") {
			return quoteEnd(l.Text, at, false)
		}
	case c == '"' || c == '\'':
		return max(l.tripleQuoteEnd(at), quoteEnd(l.Text, at, l.LongStrings))
	case c == '/' && l.Regexes && l.Token(len(l.tokens)-1).Is("( , = : [ ! & | ? ; ~ => return"):
		return quoteEnd(l.Text[:LineSpan(l.Text, at).End], at, false)
	}
	return 0
}

func rawStringEnd(text string, at int) int {
	rest := strings.TrimLeft(text[at+1:], "#")
	if !strings.HasPrefix(rest, `"`) {
		return 0
	}
	quote := len(text) - len(rest)
	return after(text, quote+1, `"`+text[at+1:quote])
}

// quoteEnd gives 0 for a quote that is never closed, such as an apostrophe in JSX.
func quoteEnd(text string, at int, multiline bool) int {
	inClass := false // a regex may hold its delimiter in brackets
	for i := at + 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case text[at] == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == text[at] && !inClass:
			return i + 1
		case c == '\n' && !multiline:
			return 0
		}
	}
	return 0
}

func templateEnd(text string, at, nesting int) int {
	braces := 0
	for i := at + 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '`' && (braces == 0 || nesting > MaxNesting):
			return i + 1
		case c == '`':
			i = templateEnd(text, i, nesting+1) - 1
		case c == '{' && (braces > 0 || text[i-1] == '$'):
			braces++
		case c == '}' && braces > 0:
			braces--
		}
	}
	return len(text)
}

func (l *lexer) emit(kind tokenKind, start, end int) int {
	index := int32(len(l.tokens))
	t := token{Span: Span{start, end}, parent: -1, partner: index, kind: kind, startsLine: l.lineStart}
	first := l.Text[start]
	if len(l.open) > 0 && strings.IndexByte(")]}", first) >= 0 {
		t.partner = l.open[len(l.open)-1]
		l.tokens[t.partner].partner = index
		l.open = l.open[:len(l.open)-1]
	}
	if len(l.open) > 0 {
		t.parent = l.open[len(l.open)-1]
	}
	if len(l.open) < MaxNesting && strings.IndexByte("([{", first) >= 0 {
		l.open = append(l.open, index)
	}
	l.tokens = append(l.tokens, t)
	l.lineStart = false
	return end
}
