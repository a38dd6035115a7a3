package outline

import "strings"

const (
	typeKeywords     = "class struct interface enum trait protocol record object module defmodule message"
	functionKeywords = "def defp func fun function fn sub"
	controlKeywords  = "if for foreach while switch catch using lock return new throw else sizeof synchronized await try when"
)

// readGeneric finds the definitions that look alike in most languages. As it
// knows no scopes, everything but a type counts as a member of the last type.
func (f *File) readGeneric() {
	owner := ""
	for i := range f.tokens {
		if f.kind(i) != word || f.first(i) {
			continue
		}
		member := Decl{Kind: Method, Owner: owner, Public: true, Inherits: true}
		switch {
		case f.is(i-1, typeKeywords) && !f.is(i-2, ". : ( ,") && (f.kind(i+1) != word || f.first(i+1) || f.is(i+1, "extends implements do final")) && !f.is(i+1, "* ;"):
			owner = f.text(i)
			f.declare(i, Decl{Kind: Type, Public: true})
		case f.is(i-1, functionKeywords) && f.text(i+1) != ".", f.is(i-3, functionKeywords) && f.text(i-1) == ".", f.cStyleFunction(i):
			f.declare(i, member)
		case f.text(i-1) == "define" && f.text(i-2) == "#", isShouted(f.text(i)) && f.text(i+1) == "=" && f.kind(i-1) == word:
			member.Kind = Field
			f.declare(i, member)
		}
	}
}

// cStyleFunction recognises `Type name(...) {`.
func (f *File) cStyleFunction(i int) bool {
	return f.text(i+1) == "(" && f.is(f.skip(i+1), "{ throws const =>") && !f.is(i, controlKeywords) &&
		(f.kind(i-1) == word && !f.is(i-1, controlKeywords) || f.is(i-1, "* > ]"))
}

// readShell finds functions, and the options of a case statement.
func (f *File) readShell() {
	for at, line := range Lines(f.Text) {
		line = strings.TrimSpace(line)
		rest, keyword := strings.CutPrefix(line, "function ")
		name, _, parentheses := strings.Cut(rest, "()")
		if name, _, _ = strings.Cut(strings.TrimSpace(name), " "); (keyword || parentheses && !strings.Contains(rest, "=")) && IsName(name, "-") {
			f.Decls = append(f.Decls, Decl{Kind: Function, Name: name, At: at})
		}
		if patterns, _, ok := strings.Cut(line, ")"); ok && strings.HasPrefix(line, "-") {
			for pattern := range strings.SplitSeq(patterns, "|") {
				if name, ok := strings.CutPrefix(strings.Trim(pattern, " =*"), "--"); ok && IsName(name, "-") {
					f.Decls = append(f.Decls, Decl{Kind: Flag, Name: name, At: at, Public: true})
				}
			}
		}
	}
}

// readMake finds the targets of a Makefile or the recipes of a justfile.
func (f *File) readMake() {
	for at, line := range Lines(f.Text) {
		targets, rest, ok := strings.Cut(line, ":")
		if !ok || Indent(line) > 0 || strings.HasPrefix(rest, "=") || strings.ContainsAny(targets, "#=$") {
			continue
		}
		if name, _, _ := strings.Cut(strings.TrimPrefix(targets, "@"), " "); IsName(name, "-") {
			f.Decls = append(f.Decls, Decl{Kind: Task, Name: name, At: at})
		}
	}
}
