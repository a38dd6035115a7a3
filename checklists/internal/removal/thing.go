package removal

import (
	"path"
	"strings"

	"devtool/checklists/internal/languages/golang"
	"devtool/checklists/internal/source"
)

// The kinds of thing that no file declares.
const (
	File   source.Kind = "file"
	Folder source.Kind = "folder"
	Glob   source.Kind = "pattern" // one that matched only deleted files
	Import source.Kind = "import"  // one that lost its last use, or a module that lost an import
	Named  source.Kind = "name"    // given by the user
)

// Thing is something that the change took away.
type Thing struct {
	source.Decl
	Path      string // where it was
	RenamedTo string
	MovedTo   string
	Planned   bool // asked for by name, and perhaps still there
	Unused    bool // a dependency that lost its last use, and may still be in a manifest

	home     *document       // the file that had it, before the change
	homeNow  *document       // and after it, if it is still there
	private  bool            // of a test or an example
	siblings func() []string // what else its owner had
	life     life
	shared   []mention // of its word, for all things that have it
	mentions []mention // its own, only while it is judged
}

// kinds is a set of sorts of thing, which says what a rule is for.
type kinds uint32

const (
	files kinds = 1 << iota
	folders
	globs
	anchors
	dependencies
	topLevel
	members
	parameters
	flags
	subcommands
	tasks
	settings
	variables
	values
	general
	given

	paths      = files | folders
	symbols    = topLevel | members | parameters
	names      = symbols | flags | subcommands | tasks | settings | variables | values | general
	everything = ^kinds(0)
)

var kindSets = map[source.Kind]kinds{
	File: files, Folder: folders, Glob: globs, source.Anchor: anchors, Named: given,
	source.Dependency: dependencies, source.Package: dependencies,
	source.Function: topLevel, source.Type: topLevel, source.Variable: topLevel, source.Export: topLevel,
	source.Method: members, source.Field: members, source.Parameter: parameters,
	source.Flag: flags, source.Subcommand: subcommands, source.Task: tasks, source.EnvVar: variables, source.Value: values,
	source.Setting: settings, source.CommandID: settings, source.Quoted: general, source.Assigned: general,
}

func (k kinds) has(kind source.Kind) bool { return k&kindSets[kind] != 0 }

// Label is the thing as people write it.
func (t *Thing) Label() string {
	switch {
	case t.Kind == source.Flag:
		return "--" + t.Name
	case t.Kind == Folder:
		return t.Name + "/"
	case t.Kind == source.Anchor:
		return "#" + t.Name
	case t.Kind.Member() && t.Owner != "":
		return t.Owner + "." + t.Name
	case t.Kind == source.Setting:
		return t.fullKey()
	}
	return t.Name
}

// Visible reports whether users of the project see things of this kind.
func (t *Thing) Visible() bool {
	isFlagValue := t.Kind == source.Value && strings.HasPrefix(t.Owner, "--")
	return isFlagValue || (flags|subcommands|settings|variables).has(t.Kind) && !t.private
}

// Rank is lowest for the things that tell most about a change.
func (t *Thing) Rank() int {
	for rank, holds := range []bool{t.Kind == Named, t.Kind == Folder, t.Kind == File, t.Visible(), t.Kind.TopLevel(), !t.Kind.General()} {
		if holds {
			return rank
		}
	}
	return len(kindSets)
}

// word is the part of the name that every mention of the thing holds.
func (t *Thing) word() string {
	switch t.Kind {
	case File, Import:
		return moduleName(t.Name)
	case Folder:
		return path.Base(t.Name)
	case source.Dependency, source.Package:
		return packageWord(t.Name)
	case source.Setting, source.CommandID:
		return t.Name[strings.LastIndexByte(t.Name, '.')+1:]
	}
	return t.Name
}

func moduleName(file string) string { return path.Base(source.ModulePath(file)) }

// packageWord leaves out the host and the owner, but not the scope, of a package.
func packageWord(name string) string {
	if strings.HasPrefix(name, "@") {
		return name[1:]
	}
	return golang.BaseName(name)
}
