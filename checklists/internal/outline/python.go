package outline

import (
	"path"
	"strings"
)

// pythonScope is a class or a function whose body is being read.
type pythonScope struct {
	indent   int
	name     string
	class    bool
	bases    string
	inherits bool
}

func (f *File) readPython() {
	var scopes []pythonScope
	for i := range f.children(-1) {
		if !f.first(i) || f.kind(i) != word || f.text(i-1) == `\` {
			continue
		}
		indent := Indent(LineAt(f.Text, f.token(i).start))
		for len(scopes) > 0 && scopes[len(scopes)-1].indent >= indent {
			scopes = scopes[:len(scopes)-1]
		}
		if f.text(i) == "async" {
			i++
		}
		switch f.text(i) {
		case "import", "from":
			f.pythonImport(i, len(scopes) == 0)
		case "class", "def":
			scopes = append(scopes, f.pythonDefinition(i, indent, scopes))
		default:
			f.pythonAssignment(i, scopes)
		}
	}
}

func pythonPublic(name string) bool { return !strings.HasPrefix(name, "_") }

func (f *File) pythonDefinition(i, indent int, scopes []pythonScope) pythonScope {
	scope := pythonScope{indent: indent, name: f.text(i + 1), class: f.text(i) == "class"}
	open := f.find(i+1, "(", ":")
	if scope.class && open >= 0 {
		span := f.span(open, f.match(open))
		scope.bases = strings.Trim(f.Text[span.Start:span.End], "()")
		scope.inherits = scope.bases != "" && scope.bases != "object"
	}
	d, callable := Decl{Kind: Function, Public: pythonPublic(scope.name)}, scope.name
	if len(scopes) > 0 {
		outer := scopes[len(scopes)-1]
		if !outer.class || !scopes[0].class {
			return scope
		}
		d.Kind, d.Owner, d.Inherits = Method, outer.name, outer.inherits
		if scope.name == "__init__" {
			callable = outer.name
		}
	} else if scope.class {
		d.Kind = Type
	}
	if !strings.HasSuffix(scope.name, "__") {
		f.declare(i+1, d)
	}
	if !scope.class && open >= 0 {
		f.pythonParameters(open, callable)
		f.pythonCommand(i)
	}
	return scope
}

func (f *File) pythonParameters(open int, callable string) {
	for i := range f.children(open) {
		if f.text(i) == "*" && f.text(i+1) == "*" { // **kwargs may still take any name
			f.declare(i, Decl{Kind: Parameter, Name: AnyName, Owner: callable})
		}
		if f.kind(i) != word || !f.is(i-1, "( ,") || f.is(i, "self cls") {
			continue
		}
		f.declare(i, Decl{Kind: Parameter, Owner: callable, Public: pythonPublic(callable)})
		if option := f.find(i, "Option", ","); option >= 0 && f.text(option-2) == "typer" {
			f.declare(i, Decl{Kind: Flag, Name: kebab(f.text(i)), Public: true})
		}
	}
}

// AnyName is the name of a declaration that takes every name, such as **kwargs.
const AnyName = "*"

// pythonCommand reads a function whose decorator makes it a subcommand of its own name.
func (f *File) pythonCommand(def int) {
	for i := def - 1; f.text(i) == ")"; {
		open := f.match(i)
		if _, name := f.callee(open); name == "command" && f.kind(open+1) != quoted && f.find(open+1, "name", "") < 0 {
			f.declare(def+1, Decl{Kind: Subcommand, Name: kebab(f.text(def + 1)), Public: true})
		}
		for i = open - 1; f.kind(i) == word || f.text(i) == "."; {
			i--
		}
		if f.text(i) != "@" {
			return
		}
		i--
	}
}

func (f *File) pythonAssignment(i int, scopes []pythonScope) {
	if f.text(i) == "self" && f.text(i+1) == "." && f.is(i+3, "= :") && len(scopes) >= 2 && scopes[0].class {
		class := scopes[len(scopes)-2]
		f.declare(i+2, Decl{Kind: Field, Owner: class.name, Public: pythonPublic(f.text(i + 2)), Inherits: class.inherits})
		return
	}
	name := f.text(i)
	if !f.is(i+1, "= :") || f.is(i, "else try finally except") || strings.HasSuffix(name, "__") {
		return
	}
	d := Decl{Kind: Variable, Public: pythonPublic(name)}
	switch {
	case len(scopes) == 0 && isShouted(name):
		d.Kind = Constant
	case len(scopes) == 0:
	case scopes[len(scopes)-1].class && scopes[0].class:
		class := scopes[len(scopes)-1]
		d.Kind, d.Owner, d.Inherits = Field, class.name, class.inherits
		if HasWord(class.bases, "enum flag choices") {
			d.Kind, d.Inherits = Variant, false
			if IsName(f.str(i+2), "-.") {
				f.declare(i+2, Decl{Kind: Value, Owner: class.name})
			}
		} else if name == "name" && HasWord(class.bases, "command") && IsName(f.str(i+2), "- ") {
			f.declare(i+2, Decl{Kind: Subcommand, Public: true})
		}
	default:
		return
	}
	f.declare(i, d)
	if configLike(name) {
		value := f.find(i, "=", "") + 1
		if f.text(value+1) == "(" { // wrapped, to freeze it
			value += 2
		}
		if f.text(value) == "{" {
			f.declareKeys(value, "")
		}
	}
}

// declareKeys records the keys of a dictionary of defaults as settings.
func (f *File) declareKeys(open int, parent string) {
	for i := range f.children(open) {
		if IsName(f.str(i), "-.") && f.text(i+1) == ":" {
			f.declare(i, Decl{Kind: Setting, Owner: parent, Public: true})
			if f.text(i+2) == "{" {
				f.declareKeys(i+2, strings.TrimPrefix(parent+"."+f.str(i), "."))
			}
		}
	}
}

func (f *File) pythonImport(start int, topLevel bool) {
	end := f.lineEnd(start)
	for f.text(end-1) == `\` && end < len(f.tokens) {
		end = f.lineEnd(end)
	}
	statement := Import{Span: f.span(start, end-1), Public: topLevel && strings.HasPrefix(path.Base(f.Path), "__init__.")}
	i := start + 1
	if f.text(start) == "from" {
		for ; i < end && f.text(i) != "import"; i++ {
			statement.From += f.text(i)
		}
		i++
	}
	for ; i < end; i++ {
		if f.kind(i) != word && f.text(i) != "*" {
			continue
		}
		one, name, local := statement, f.text(i), i
		for one.At = f.token(i).start; f.text(i+1) == "."; i += 2 {
			name += "." + f.text(i+2)
		}
		if f.text(i+1) == "as" {
			i += 2
			local = i
			one.Public = one.Public || f.text(i) == name
		}
		if one.Local = strings.TrimPrefix(f.text(local), "*"); one.From == "" {
			one.From = name
		} else if one.Name = name; one.Public && one.Local != "" {
			f.declare(local, Decl{Kind: Export, Public: true})
		}
		f.Imports = append(f.Imports, one)
	}
}
