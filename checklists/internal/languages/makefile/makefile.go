// Package makefile reads the targets of a Makefile and the recipes of a justfile.
package makefile

import (
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// Language is make, with just.
var Language = source.Language{Name: "make", Files: "makefile gnumakefile justfile *.mk *.just *.am", Form: source.Script, Read: read}

func read(f *source.File) {
	for at, line := range source.Lines(f.Text) {
		head, rest, isRule := strings.Cut(line, ":")
		name := spelling.FirstName(strings.TrimPrefix(line, "@"), "-./")
		switch {
		case !spelling.IsName(name, "-/"):
		case isRule && !strings.HasPrefix(rest, "=") && !strings.Contains(head, " ="):
			f.Decls = append(f.Decls, source.Decl{Kind: source.Task, Name: name, At: at})
		case strings.Contains(line, "="):
			f.Decls = append(f.Decls, source.Decl{Kind: source.Assigned, Name: name, At: at})
		}
	}
}
