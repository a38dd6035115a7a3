package outline

import (
	"iter"
	"sort"
	"strings"
)

// The accessors here take any index, so that a reader can look ahead and behind freely.

func (f *File) token(i int) token {
	if i < 0 || i >= len(f.tokens) {
		return token{start: len(f.Text), end: len(f.Text), parent: -1, match: int32(i), first: true}
	}
	return f.tokens[i]
}

func (f *File) kind(i int) tokenKind { return f.token(i).kind }
func (f *File) parent(i int) int     { return int(f.token(i).parent) }
func (f *File) match(i int) int      { return int(f.token(i).match) }
func (f *File) first(i int) bool     { return f.token(i).first }

func (f *File) text(i int) string {
	t := f.token(i)
	return f.Text[t.start:t.end]
}

func (f *File) is(i int, list string) bool { return f.kind(i) != quoted && OneOf(f.text(i), list) }

// str is the content of a string token, or "".
func (f *File) str(i int) string {
	if text := f.text(i); f.kind(i) == quoted && len(text) >= 2 && text[0] != '/' {
		return text[1 : len(text)-1]
	}
	return ""
}

// skip is the token after i, or after the brackets that i opens.
func (f *File) skip(i int) int { return max(i, f.match(i)) + 1 }

// children yields the tokens directly inside a bracket; -1 stands for the file.
func (f *File) children(open int) iter.Seq[int] {
	end := len(f.tokens)
	if open >= 0 {
		end = f.match(open)
	}
	return func(yield func(int) bool) {
		for i := open + 1; i < end && yield(i); i = f.skip(i) {
			continue
		}
	}
}

// lookahead is how many tokens may lie between a keyword and its body.
const lookahead = 200

// find is the first of the wanted tokens from i on, at its depth and before any of the stops, or -1.
func (f *File) find(i int, wanted, stops string) int {
	for n, depth := 0, f.parent(i); n < lookahead && i < len(f.tokens) && f.parent(i) == depth; n, i = n+1, f.skip(i) {
		if f.is(i, wanted) {
			return i
		}
		if f.is(i, stops) {
			break
		}
	}
	return -1
}

// lineEnd is the first token of the next line at the depth of i.
func (f *File) lineEnd(i int) int {
	for i = f.skip(i); !f.first(i) && f.text(i-1) != ";"; {
		i = f.skip(i)
	}
	return i
}

func (f *File) span(from, to int) Span { return Span{f.token(from).start, f.token(to).end} }

// tokenAt is the token around the offset, or -1.
func (f *File) tokenAt(at int) int {
	i := sort.Search(len(f.tokens), func(i int) bool { return f.tokens[i].end > at })
	if i == len(f.tokens) || f.tokens[i].start > at {
		return -1
	}
	return i
}

// callee names what the bracket calls or indexes: receiver.name(, with any type arguments.
func (f *File) callee(open int) (receiver, name string) {
	i := open - 1
	if f.text(i) == ">" {
		for i > max(0, open-16) && f.text(i) != "<" {
			i--
		}
		i--
	}
	if f.is(i, "! ::") {
		i--
	}
	if f.kind(i) != word {
		return "", ""
	}
	if f.is(i-1, ". ::") {
		j := i - 2
		if f.text(j) == ")" {
			j = f.match(j) - 1
		}
		receiver = f.text(j)
	}
	return receiver, f.text(i)
}

// label is the key or variable that the value at i is given to, or "".
func (f *File) label(i int) string {
	if !f.is(i-1, ": = :=") {
		return ""
	}
	if f.is(i-2, "str string") && f.is(i-1, "=") { // name: &'static str = ...
		for j := i - 3; j > i-8; j-- {
			if f.text(j) == ":" {
				return f.text(j - 1)
			}
		}
	}
	return strings.Trim(f.text(i-2), `"'`)
}

// declareValues records the strings directly inside a bracket as the values of owner.
func (f *File) declareValues(open int, owner string, public bool) {
	for i := range f.children(open) {
		if IsName(f.str(i), "-.") {
			f.declare(i, Decl{Kind: Value, Owner: owner, Public: public})
		}
	}
}
