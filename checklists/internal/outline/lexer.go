package outline

import "strings"

type tokenKind uint8

const (
	none tokenKind = iota
	word
	quoted
	punctuation
)

type token struct {
	start, end int
	parent     int32 // the bracket that encloses it, or -1
	match      int32 // for a bracket, its partner
	kind       tokenKind
	first      bool // on its line
}

// maxNesting bounds recursion. Anything nested deeper is read as flat text.
const maxNesting = 200

type lexer struct {
	*File
	dialect
	open      []int32
	lineStart bool
}

func (f *File) lex(d dialect) {
	f.tokens = make([]token, 0, len(f.Text)/6)
	l := lexer{File: f, dialect: d, lineStart: true}
	for at := 0; at < len(f.Text); {
		switch c := f.Text[at]; c {
		case '\n':
			l.lineStart = true
			at++
		case ' ', '\t', '\r':
			at++
		default:
			at = l.next(at)
		}
	}
	for _, open := range l.open {
		f.tokens[open].match = int32(len(f.tokens))
	}
}

// next reads the comment or token at the offset and returns its end.
func (l *lexer) next(at int) int {
	text, end := l.Text, at+1
	switch c, rest := text[at], text[at:]; {
	case IsWordByte(c) || c == '$' || c >= 0x80:
		for end < len(text) && (IsWordByte(text[end]) || text[end] == '$' || text[end] >= 0x80) {
			end++
		}
		if raw := l.rawString(at, end); raw > 0 {
			return l.emit(quoted, at, raw)
		}
		return l.emit(word, at, end)
	case strings.HasPrefix(rest, l.lineComment):
		return l.comment(at, after(text, at, "\n"), true)
	case l.blockComments && strings.HasPrefix(rest, "/*"):
		return l.comment(at, after(text, at+2, "*/"), false)
	case l.tripleQuotes && (strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, "'''")):
		end = after(text, at+3, rest[:3])
		if l.lineStart && len(l.open) == 0 { // a docstring
			return l.comment(at, end, false)
		}
		return l.emit(quoted, at, end)
	}
	if closed := l.literalEnd(at); closed > 0 {
		return l.emit(quoted, at, closed)
	}
	if end < len(text) && (text[end] == '=' || text[end] == ':' || text[end] == '>') && OneOf(text[at:end+1], ":: := == != => ->") {
		end++
	}
	return l.emit(punctuation, at, end)
}

func (l *lexer) comment(at, end int, endsLine bool) int {
	l.comments = append(l.comments, Span{at, end})
	l.lineStart = l.lineStart || endsLine
	return end
}

// after is the offset just past the next closer, or the end of the text.
func after(text string, from int, closer string) int {
	if i := strings.Index(text[from:], closer); i >= 0 {
		return from + i + len(closer)
	}
	return len(text)
}

// rawString is the end of the Rust raw string whose prefix is the word given, or 0.
func (l *lexer) rawString(start, end int) int {
	if !l.rust || !OneOf(l.Text[start:end], "r br") {
		return 0
	}
	rest := strings.TrimLeft(l.Text[end:], "#")
	if !strings.HasPrefix(rest, `"`) {
		return 0
	}
	quote := len(l.Text) - len(rest)
	return after(l.Text, quote+1, `"`+l.Text[end:quote])
}

// literalEnd is the end of the string or regex that starts at the offset, or 0.
func (l *lexer) literalEnd(at int) int {
	switch c := l.Text[at]; {
	case c == '`' && l.regexes:
		return templateEnd(l.Text, at, 0)
	case c == '`' && l.backticks:
		return after(l.Text, at+1, "`")
	case c == '\'' && l.rust: // a character, unless it is a lifetime
		if end := quoteEnd(l.Text, at, false); end > 0 && (end-at == 3 || !IsWordByte(l.Text[at+1])) {
			return end
		}
	case c == '"' || c == '\'':
		return quoteEnd(l.Text, at, l.rust)
	case c == '/' && l.regexes && OneOf(l.text(len(l.tokens)-1), "( , = : [ ! & | ? ; => return"):
		return quoteEnd(l.Text, at, false)
	}
	return 0
}

// quoteEnd gives 0 for a quote that is never closed, such as an apostrophe in JSX.
func quoteEnd(text string, at int, multiline bool) int {
	class := false // a regex may hold its delimiter in brackets
	for i := at + 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case text[at] == '/' && (c == '[' || c == ']') && i-at < lineReach:
			class = c == '['
		case c == text[at] && !class:
			return i + 1
		case c == '\n' && !multiline, text[at] == '/' && i-at >= lineReach:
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
		case c == '`' && (braces == 0 || nesting > maxNesting):
			return i + 1
		case c == '`':
			i = templateEnd(text, i, nesting+1) - 1
		case c == '{' && (braces > 0 || text[i-1] == '$' && text[i-2] != '\\'):
			braces++
		case c == '}' && braces > 0:
			braces--
		}
	}
	return len(text)
}

func (l *lexer) emit(kind tokenKind, start, end int) int {
	index := int32(len(l.tokens))
	t := token{start: start, end: end, parent: -1, match: index, kind: kind, first: l.lineStart}
	c := l.Text[start]
	if last := len(l.open) - 1; kind == punctuation && last >= 0 && (c == ')' || c == ']' || c == '}') {
		t.match, l.tokens[l.open[last]].match = l.open[last], index
		l.open = l.open[:last]
	}
	if len(l.open) > 0 {
		t.parent = l.open[len(l.open)-1]
	}
	if kind == punctuation && (c == '(' || c == '[' || c == '{') && len(l.open) < maxNesting {
		l.open = append(l.open, index)
	}
	l.tokens, l.lineStart = append(l.tokens, t), false
	return end
}
