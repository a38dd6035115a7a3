// Package javascript reads JavaScript and TypeScript.
package javascript

import (
	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// Language is JavaScript, with TypeScript and the scripts of components.
var Language = source.Language{
	Name: "JavaScript", Form: source.Tokens, Interpreters: "node deno bun",
	Files:   "*.ts *.tsx *.mts *.cts *.js *.jsx *.mjs *.cjs *.vue *.svelte *.astro",
	Syntax:  source.Syntax{SlashComments: true, Templates: true, Regexes: true},
	Read:    read,
	Scope:   source.ModulePath,
	Locate:  locate,
	Package: dependency,
}

const modifiers = "public private protected static readonly abstract override declare async get set accessor * #"

func read(f *source.File) {
	readImports(f)
	readBlock(f.Top())
}

// readBlock reads the statements of a module or a namespace.
func readBlock(block source.Token) {
	for t := range block.Children() {
		if !t.StartsLine() && !t.Prev().Is("; } {") {
			continue
		}
		public := t.Is("export")
		for t.Is("export default declare abstract async") || t.Starts("const", "enum") {
			t = t.Next()
		}
		switch {
		case t.Starts(source.AnyWord, "."):
			readAssignment(t)
		case t.Is("namespace module global"):
			if body, ok := t.Find("{", "; = ("); ok {
				readBlock(body)
			}
		case t.Starts("function", "*"):
			t.Plus(2).Declare(source.Decl{Kind: source.Function, Public: public})
		case t.Next().IsWord() && !t.Next().Is("extends implements"):
			readDeclaration(t.Text(), t.Next(), public)
		}
	}
}

func readDeclaration(keyword string, name source.Token, public bool) {
	member := source.Decl{Kind: source.Field, Owner: name.Text(), Public: public}
	switch keyword {
	case "function":
		name.Declare(source.Decl{Kind: source.Function, Public: public})
		readBuiltObjects(name)
	case "class", "interface", "enum":
		_, inherits := name.Find("extends", "{")
		name.Declare(source.Decl{Kind: source.Type, Public: public, Inherits: inherits})
		body, ok := name.Find("{", ";")
		for ok && body.Prev().Is("extends = < , | &") { // an object type among the type parameters
			body, ok = body.Skip().Find("{", ";")
		}
		if ok {
			readMembers(body, member)
		}
	case "type":
		name.Declare(source.Decl{Kind: source.Type, Public: public, Inherits: true})
		if equals, ok := name.Find("=", ";"); ok {
			readType(equals, member)
		}
	case "const", "let", "var":
		readVariable(name, member)
	}
}

func readVariable(name source.Token, member source.Decl) {
	isLocal := !member.Public && !name.Parent().Exists() && name.Indent() > 0 // in a component's script
	equals, _ := name.Find("=", "; const let var function export")
	if isLocal || equals.Starts("=", "require") {
		return
	}
	name.Declare(source.Decl{Kind: source.Variable, Public: member.Public})
	value := equals.Next()
	if equals.Starts("=", "{") {
		member.Borrowed = true // the keys of an object may be any library's
		readMembers(value, member)
	} else if equals.Starts("=", "[") && value.Skip().Is("as") {
		value.DeclareValues(name.Text())
	}
}

// readBuiltObjects reads this.name = in a function that is a constructor.
func readBuiltObjects(name source.Token) {
	body, ok := name.Find("{", ";")
	if !ok {
		return
	}
	for t := range body.Children() {
		if t.Starts("this", ".", source.AnyWord, "=") {
			t.Plus(2).Declare(source.Decl{Kind: source.Field, Owner: name.Text(), Public: true})
		}
	}
}

// readAssignment reads exports.name =, Type.prototype.name = and object.name = function.
func readAssignment(t source.Token) {
	if t.Is("module") {
		t = t.Plus(2)
	}
	switch {
	case t.Starts("exports", ".", source.AnyWord, "="):
		t.Plus(2).Declare(source.Decl{Kind: source.Function, Public: true})
	case t.Starts("exports", "=", "{"):
		readMembers(t.Plus(2), source.Decl{Kind: source.Export, Public: true})
	case t.Plus(2).Starts("prototype", ".", source.AnyWord, "="):
		t.Plus(4).Declare(source.Decl{Kind: source.Method, Owner: t.Text(), Public: true})
	case t.Plus(2).Starts(source.AnyWord, "=", "function async ("), t.Plus(2).Starts(source.AnyWord, "=") && spelling.Capitalized(t.Text()):
		t.Plus(2).Declare(source.Decl{Kind: source.Method, Owner: t.Text(), Public: true})
	}
}

// readType reads the type after t: the strings of a union, and the members of objects.
func readType(t source.Token, member source.Decl) {
	for ; t.Is("= : | &"); t = t.Skip() {
		t = t.Next()
		if t.Is("|") {
			t = t.Next()
		}
		inUnion := t.Prev().Is("|") || t.Next().Is("|")
		if t.Is("{") {
			readMembers(t, member)
		} else if inUnion && spelling.IsName(t.Content(), "-.:") {
			t.Declare(source.Decl{Kind: source.Value, Owner: member.Owner, Public: member.Public})
		}
	}
}

// readMembers reads the body of a class, an interface, an enum or an object.
func readMembers(body source.Token, member source.Decl) {
	for t := range body.Children() {
		continuesLine := !t.StartsLine() || t.Prev().Is("= => | & ? : . + <")
		if continuesLine && !t.Prev().Is("{ ; , }") {
			continue
		}
		d := member
		for t.Is(modifiers) && (t.Next().IsWord() || t.Next().Is("* #")) {
			d.Public = d.Public && !t.Is("private #")
			d.Borrowed = d.Borrowed || t.Is("override")
			t = t.Next()
		}
		if t.IsWord() || t.IsString() {
			readMember(t, d)
		}
	}
}

func readMember(name source.Token, d source.Decl) {
	next := name.Next()
	if next.Is("? !") {
		next = next.Next()
	}
	switch {
	case name.Starts("constructor", "("):
		for parameter := range next.Children() {
			if parameter.Prev().Is(modifiers) && parameter.Next().Is(": ? =") {
				parameter.Declare(d)
			}
		}
	case next.Is("( < : = ; , }") || next.StartsLine():
		name.Declare(d)
		if next.Is(":") && d.Kind == source.Field {
			d.Owner = name.Text()
			readType(next, d)
		}
	}
}
