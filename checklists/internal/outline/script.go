package outline

import "strings"

const scriptModifiers = "public private protected static readonly abstract override declare async get set accessor * #"

func (f *File) readScript() {
	f.scriptBlock(-1)
	for i := range f.tokens {
		if f.kind(i) == word && f.is(i, "require import") && f.text(i+1) == "(" && f.str(i+2) != "" {
			f.scriptRequire(i)
		}
	}
}

// scriptBlock reads the statements of a module or a namespace.
func (f *File) scriptBlock(open int) {
	for i := range f.children(open) {
		if f.kind(i) != word || !f.first(i) && !f.is(i-1, "; } {") {
			continue
		}
		start, public := i, f.text(i) == "export"
		for f.is(i, "export default declare abstract async") || f.text(i) == "const" && f.text(i+1) == "enum" {
			i++
		}
		switch {
		case f.text(i) == "import" && !f.is(i+1, "( ."), public && f.text(i-1) == "export" && (f.is(i, "{ *") || f.text(i) == "type" && f.is(i+1, "{ *")):
			f.scriptImport(start, public)
		case f.is(i, "namespace module global") && f.text(i+1) != ".":
			if body := f.find(i, "{", "; = ("); body >= 0 {
				f.scriptBlock(body)
			}
		case f.text(i+1) == ".":
			f.scriptAssignment(i)
		default:
			f.scriptDeclaration(i, public)
		}
	}
}

func (f *File) scriptDeclaration(i int, public bool) {
	name := i + 1
	if f.text(name) == "*" {
		name++
	}
	if f.kind(name) != word || f.is(name, "extends implements") {
		return
	}
	switch f.text(i) {
	case "function":
		f.declare(name, Decl{Kind: Function, Public: public})
	case "class", "interface", "enum":
		f.declare(name, Decl{Kind: Type, Public: public})
		body := f.find(name, "{", ";")
		for body >= 0 && f.is(body-1, "extends = < , | &") { // an object type among the type parameters
			body = f.find(f.skip(body), "{", ";")
		}
		member := Decl{Kind: Field, Owner: f.text(name), Public: public, Inherits: f.find(name, "extends", "{") >= 0}
		if f.text(i) == "enum" {
			member.Kind = Variant
		}
		f.scriptMembers(body, member)
	case "type":
		f.declare(name, Decl{Kind: Type, Public: public})
		f.scriptType(f.find(name, "=", ";"), Decl{Kind: Field, Owner: f.text(name), Public: public})
	case "const", "let", "var":
		f.scriptVariable(name, public)
	}
}

func (f *File) scriptVariable(name int, public bool) {
	if !public && f.parent(name) < 0 && Indent(LineAt(f.Text, f.token(name).start)) > 0 {
		return // a local, in a fragment or a component's script
	}
	value := f.find(name, "=", "; const let var function export") + 1
	if f.text(value) == "require" {
		return
	}
	kind := Constant
	switch {
	case f.text(name-1) != "const":
		kind = Variable
	case value > 0 && (f.is(value, "function async") || f.text(f.skip(value)) == "=>"):
		kind = Function
	}
	f.declare(name, Decl{Kind: kind, Public: public})
	switch {
	case value > 0 && f.text(value) == "{":
		f.scriptMembers(value, Decl{Kind: Field, Owner: f.text(name), Public: public, Borrowed: true})
	case value > 0 && f.text(value) == "[" && f.text(f.skip(value)) == "as":
		f.declareValues(value, f.text(name), public)
	}
}

// scriptAssignment reads exports.name = and Type.prototype.name =.
func (f *File) scriptAssignment(i int) {
	if f.text(i) == "module" {
		i += 2
	}
	switch {
	case f.text(i) == "exports" && f.text(i+1) == "." && f.text(i+3) == "=":
		f.declare(i+2, Decl{Kind: Function, Public: true})
	case f.text(i) == "exports" && f.text(i+1) == "=" && f.text(i+2) == "{":
		f.scriptMembers(i+2, Decl{Kind: Export, Public: true, Borrowed: true})
	case f.text(i+2) == "prototype" && f.text(i+5) == "=":
		f.declare(i+4, Decl{Kind: Method, Owner: f.text(i), Public: true, Inherits: true})
	}
}

// scriptType reads the type after the token at i: the strings of a union, and the members of objects.
func (f *File) scriptType(i int, member Decl) {
	for ; i >= 0 && f.is(i, "= : | &"); i = f.skip(i) {
		if i++; f.text(i) == "|" {
			i++
		}
		if f.text(i) == "{" {
			f.scriptMembers(i, member)
		} else if IsName(f.str(i), "-.:") && (f.text(i-1) == "|" || f.text(i+1) == "|") {
			f.declare(i, Decl{Kind: Value, Owner: member.Owner, Public: member.Public})
		}
	}
}

// scriptMembers reads the body of a class, an interface, an enum or an object.
func (f *File) scriptMembers(open int, member Decl) {
	if open < 0 {
		return
	}
	for i := range f.children(open) {
		if !f.is(i-1, "{ ; , }") && (!f.first(i) || f.is(i-1, "= => | & ? : . + <")) {
			continue
		}
		d := member
		for f.is(i, scriptModifiers) && (f.kind(i+1) == word || f.is(i+1, "* #")) {
			d.Public = d.Public && !f.is(i, "private #")
			i++
		}
		if f.kind(i) == word || f.kind(i) == quoted {
			f.scriptMember(i, d)
		}
	}
}

func (f *File) scriptMember(i int, d Decl) {
	next := i + 1
	if f.is(next, "? !") {
		next++
	}
	nested := Decl{Kind: Field, Owner: f.text(i), Public: d.Public, Borrowed: d.Borrowed}
	switch {
	case f.text(i) == "constructor":
		for j := range f.children(next) {
			if f.is(j-1, scriptModifiers) && f.is(j+1, ": ? =") {
				f.declare(j, d)
			}
		}
	case f.is(next, "( <") && f.kind(i) == word:
		if d.Kind == Field {
			d.Kind = Method
		}
		f.declare(i, d)
	case f.is(next, ": = ; , }"):
		f.declare(i, d)
		if d.Kind == Variant && f.text(next) == "=" && f.kind(next+1) == quoted {
			f.declare(next+1, Decl{Kind: Value, Owner: d.Owner, Public: d.Public})
		} else if f.text(next) == ":" && d.Kind == Field {
			f.scriptType(next, nested)
		}
	}
}

// scriptImport reads an import statement, or an export of a list.
func (f *File) scriptImport(start int, public bool) {
	end := start + 1
	for end < start+lookahead && f.kind(end) != quoted && !f.is(end, "; =") {
		if end = f.skip(end); f.text(end-1) == "}" && f.text(end) != "from" {
			break
		}
	}
	statement := Import{From: f.str(end), Span: f.span(start, end), At: f.token(end).start, Public: public}
	if statement.From != "" {
		f.Imports = append(f.Imports, statement)
	}
	for i := start + 1; i < end; i++ {
		if f.kind(i) != word && f.text(i) != "*" || f.text(i-1) == "as" || !f.is(i+1, ", } as from") || f.text(i) == "type" && f.text(i+1) != "," && f.parent(i) == f.parent(start) {
			continue
		}
		one, local := statement, i
		if f.text(i+1) == "as" {
			local = i + 2
		}
		one.At, one.Local = f.token(i).start, strings.TrimPrefix(f.text(local), "*")
		if f.parent(i) != f.parent(start) || one.Local == "" {
			one.Name = f.text(i)
		}
		if public && one.Local != "" {
			f.declare(local, Decl{Kind: Export, Public: true})
		}
		if one.From != "" {
			f.Imports = append(f.Imports, one)
		}
	}
}

// scriptRequire reads require("x") or import("x"), and what it is assigned to.
func (f *File) scriptRequire(i int) {
	statement := Import{From: f.str(i + 2), Span: f.span(i, i+3), At: f.token(i + 2).start}
	target := i - 2
	if f.text(i-1) == "await" {
		target--
	}
	whole := f.text(target+1) == "=" && f.text(i+4) != "." && f.text(i+4) != "("
	switch {
	case whole && f.kind(target) == word && f.is(target-1, "const let var import"):
		statement.Local, statement.At, statement.Span = f.text(target), f.token(target).start, f.span(target, i+3)
	case whole && f.text(target) == "}":
		statement.Span = f.span(f.match(target), i+3)
		for j := range f.children(f.match(target)) {
			if one := statement; f.kind(j) == word && f.is(j-1, "{ ,") {
				one.Name, one.Local, one.At = f.text(j), f.text(j), f.token(j).start
				if f.text(j+1) == ":" {
					one.Local = f.text(j + 2)
				}
				f.Imports = append(f.Imports, one)
			}
		}
	}
	f.Imports = append(f.Imports, statement)
}
