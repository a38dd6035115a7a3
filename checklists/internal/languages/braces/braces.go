// Package braces reads the declarations of languages that descend from C. Each of them gives it a Grammar.
package braces

import (
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// Grammar holds a language's keywords, with spaces between them.
type Grammar struct {
	Types     string
	Functions string
	Fields    string
	Imports   string
	// TypeFirst says that declarations have no keyword, as in "int size()".
	TypeFirst bool
}

// Read is the language's reader.
func (g *Grammar) Read(f *source.File) { g.readBlock(f, f.Top(), "") }

// readBlock reads a file, a namespace, or the body of the type called owner.
func (g *Grammar) readBlock(f *source.File, block source.Token, owner string) {
	fresh := source.Decl{Owner: owner, Public: true}
	d, resume := fresh, 0
	for t := range block.Children() {
		if t.Index < resume {
			continue
		}
		if t.Prev().Is("; }") {
			d = fresh
		}
		switch {
		case t.Is("private"):
			d.Public = false
		case t.Is("override Override"):
			d.Borrowed = true
		case t.Prev().Is(". @"):
		case t.StartsLine() && t.Is("#"): // a line for the preprocessor
			resume = t.NextStatement().Index
		case t.Is(g.Imports) && owner == "":
			resume = readImport(f, t).Index
		case t.Is("namespace extern companion"):
			if body, ok := t.Find("{", "; ("); ok {
				g.readBlock(f, body, owner)
				resume = body.Index
			}
		case t.Starts(g.Types, source.AnyWord) && !t.Next().Is(g.Types) && !t.Prev().Is("< , ::"):
			resume = g.readType(f, t).Index
		case t.Is("= =>") && g.TypeFirst:
			end, _ := t.Find(";", "")
			resume = end.Index
		default:
			if name, ok := g.declaredName(t); ok {
				declareMember(name, d)
				d = fresh
			}
		}
	}
}

// declaredName finds the function or field that a declaration at t names.
func (g *Grammar) declaredName(t source.Token) (name source.Token, ok bool) {
	switch {
	case t.Is(g.Functions):
		parameters, ok := t.Find("(", "{ ; =")
		return parameters.Prev(), ok
	case t.Starts(g.Fields, source.AnyWord) && !t.Next().Is(g.Fields):
		return t.Next(), !t.Plus(2).Is(".")
	case !g.TypeFirst || !t.IsWord():
		return t, false
	}
	next := t.Next()
	if next.Is("<") { // a generic method
		next, _ = next.Find(">", "; { (")
		return t, next.Starts(">", "(") && t.Prev().IsWord()
	}
	followsType := t.Prev().IsWord() || t.Prev().Is("> ] * & ? :: }")
	if !followsType || t.Prev().Is("throws new return using package operator") {
		return t, false
	}
	return t, next.Is("( = ; { => [") && !t.Is("const noexcept override final this")
}

func declareMember(name source.Token, d source.Decl) {
	if name.Prev().Is("::") {
		d.Owner = name.Plus(-2).Text()
	}
	isCall := name.Next().Is("( <")
	switch {
	case name.Text() == d.Owner || strings.HasPrefix(name.Text(), "__") || name.Is("main"):
		return
	case d.Owner != "" && isCall:
		d.Kind = source.Method
	case d.Owner != "":
		d.Kind = source.Field
	case isCall:
		d.Kind = source.Function
	default:
		d.Kind = source.Variable
	}
	name.Declare(d)
}

// readType reads a type and its body, and gives the token to go on from.
func (g *Grammar) readType(f *source.File, keyword source.Token) source.Token {
	name := keyword.Next()
	if name.Next().IsWord() && spelling.Shouted(name.Text()) && !name.Next().Is("extends implements") {
		name = name.Next() // past an export macro
	}
	body, hasBody := name.Find("{", "; = * fun val class")
	if g.TypeFirst && !hasBody && !name.Next().Is("(") {
		return name // only a use, as in "struct stat *info"
	}
	_, inherits := name.Find(": extends implements", "{ ;")
	name.Declare(source.Decl{Kind: source.Type, Public: true, Inherits: inherits})
	if parameters, ok := name.Find("(", "{ ; : fun val class"); ok { // a record's, or a primary constructor's
		g.readBlock(f, parameters, name.Text())
	}
	if !hasBody {
		return name.Next()
	}
	if keyword.Is("enum") || keyword.Prev().Is("enum") {
		readVariants(body, name.Text())
	}
	g.readBlock(f, body, name.Text())
	return body
}

func readVariants(body source.Token, owner string) {
	for t := range body.Children() {
		if t.Is("; case") {
			return
		}
		if t.Prev().Starts("{ , ]", source.AnyWord) {
			t.Declare(source.Decl{Kind: source.Field, Owner: owner, Public: true})
		}
	}
}

// readImport reads "import a.b.C" or "use A\B\C as D", and gives the token after it.
func readImport(f *source.File, keyword source.Token) source.Token {
	end := keyword.NextStatement()
	statement := strings.TrimSuffix(keyword.Next().TextThrough(end.Prev()), ";")
	written, alias, _ := strings.Cut(statement, " as ")
	written = spelling.LastName(written, `.\*`) // without "static" or "function"
	name := spelling.LastName(written, "*")
	imported := source.Import{From: written, Name: name, Local: strings.TrimPrefix(name, "*"), At: keyword.Offset(), Span: keyword.Through(end.Prev())}
	if alias != "" {
		imported.Local = alias
	}
	f.Imports = append(f.Imports, imported)
	return end
}

// Locate finds a class in the folders that its package names.
func Locate(_, from string) []string {
	slashed := strings.NewReplacer(".", "/", `\`, "/").Replace(strings.TrimPrefix(from, `\`))
	if !strings.Contains(slashed, "/") {
		return nil
	}
	return []string{source.Anywhere + slashed}
}
