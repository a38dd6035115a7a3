package rust

import (
	"path"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// module is the folder in which a file's submodules lie.
func module(file string) string {
	if spelling.OneOf(path.Base(file), "lib.rs main.rs") {
		return path.Dir(file)
	}
	return source.ModulePath(file)
}

func locate(importer, from string) []string {
	here := module(importer)
	for part := range strings.SplitSeq(from, "::") {
		switch part {
		case "crate":
			crate, _, inSrc := strings.Cut(importer, "src/")
			if !inSrc {
				return nil
			}
			here = crate + "src"
		case "super":
			here = path.Dir(here)
		case "self":
		default:
			here = path.Join(here, part)
		}
	}
	return []string{here}
}

func dependency(from string) string {
	first, _, _ := strings.Cut(from, "::")
	if spelling.OneOf(first, "crate self super std core alloc") || spelling.Capitalized(first) {
		return ""
	}
	return first
}

// readUse reads the tree of paths between two tokens, below the path in prefix.From.
func readUse(f *source.File, from, to source.Token, prefix source.Import) {
	one := prefix
	for t := from; t.Index < to.Index; t = t.Skip() {
		switch {
		case t.Is(","):
			one = prefix
		case t.Is("{"):
			readUse(f, t.Next(), t.Partner(), one)
		case t.Next().Is("::"):
			one.From = strings.TrimPrefix(one.From+"::"+t.Text(), "::")
		case t.Is("as") || t.Prev().Is("as"):
		case t.IsWord() || t.Is("*"):
			readUsedName(f, t, one)
		}
	}
}

func readUsedName(f *source.File, name source.Token, imported source.Import) {
	local := name
	if name.Next().Is("as") {
		local = name.Plus(2)
	}
	imported.At, imported.Name, imported.Local = name.Offset(), name.Text(), strings.Trim(local.Text(), "*_")
	if imported.Local == "self" {
		imported.Name, imported.Local = "", spelling.LastName(imported.From, "")
	}
	if imported.Public && imported.Local != "" {
		local.Declare(source.Decl{Kind: source.Export, Name: imported.Local, Public: true})
	}
	f.Imports = append(f.Imports, imported)
	if imported.Name != "" { // the name may be a module
		imported.From = strings.TrimPrefix(imported.From+"::"+imported.Name, "::")
		imported.Name = ""
		f.Imports = append(f.Imports, imported)
	}
}
