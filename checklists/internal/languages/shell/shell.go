// Package shell reads sh and bash, with mvdan.cc/sh.
package shell

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// Language is the shell.
var Language = source.Language{Name: "shell", Files: "*.sh *.bash *.bats", Interpreters: "sh bash dash", Form: source.Script, Read: read}

type reader struct{ *source.File }

func read(f *source.File) {
	dialect := syntax.LangBash
	if path.Ext(f.Path) == ".bats" {
		dialect = syntax.LangBats
	}
	tree, err := syntax.NewParser(syntax.Variant(dialect)).Parse(strings.NewReader(f.Text), f.Path)
	if err != nil {
		f.Broken = true
		return
	}
	syntax.Walk(tree, reader{f}.visit)
}

func (r reader) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.FuncDecl:
		if node.Name != nil {
			r.declare(node.Name, source.Decl{Kind: source.Function})
		}
	case *syntax.Assign:
		if node.Name != nil {
			r.declare(node.Name, source.Decl{Kind: source.Assigned})
		}
	case *syntax.ParamExp:
		if node.Param != nil && spelling.Shouted(node.Param.Value) {
			r.declare(node.Param, source.Decl{Kind: source.EnvVar})
		}
	case *syntax.BinaryTest:
		r.comparison(node.X, node.Y)
	case *syntax.CaseClause:
		for _, item := range node.Items {
			for _, pattern := range item.Patterns {
				r.comparison(node.Word, pattern)
			}
		}
	}
	return true
}

// comparison reads a word that a variable is compared with.
func (r reader) comparison(variable, word syntax.Node) {
	owner := strings.Trim(r.text(variable), `"${}:-`)
	switch {
	case strings.HasPrefix(r.text(word), "--"):
		r.declare(word, source.Decl{Kind: source.Flag})
	case spelling.OneOf(strings.ToLower(owner), "1 2 cmd command subcommand action"):
		r.declare(word, source.Decl{Kind: source.Subcommand})
	case spelling.IsName(owner, ""):
		r.declare(word, source.Decl{Kind: source.Value, Owner: owner})
	}
}

func (r reader) text(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(r.Text))
	return strings.Trim(r.Text[min(int(node.Pos().Offset()), end):end], `"'`)
}

func (r reader) declare(node syntax.Node, d source.Decl) {
	d.Name, d.At, d.Public = strings.Trim(r.text(node), "-=*"), int(node.Pos().Offset()), true
	if spelling.IsName(d.Name, "-:") {
		r.Decls = append(r.Decls, d)
	}
}
