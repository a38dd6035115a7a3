// Package removal works out what a change removed, and finds what still refers to it.
//
// It outlines both sides of each changed file and keeps the declarations that
// went (infer.go), finds every spelling of them in one pass over the tree
// (scan.go), and judges each mention by the kind of thing and the place (judge*.go).
package removal

import (
	"cmp"
	"context"
	"slices"

	"devtool/checklists/internal/outline"
	"devtool/internal/git"
	"devtool/internal/trace"
)

// Role is what a file is for.
type Role uint8

// The roles.
const (
	Source Role = iota
	Test
	Mock
	Sample // fixtures and examples, whose names are their own
	Wiring // build, CI and completion files
	Data
	Doc
	Changelog
	Skipped // history, and code that is vendored or generated
)

// The items of the checklist that a leftover can fall under.
const (
	ItemSource   = "source"
	ItemTests    = "tests"
	ItemWiring   = "wiring"
	ItemMocks    = "mocks"
	ItemSettings = "settings"
	ItemDocs     = "docs"
)

// Options say what to compare.
type Options struct {
	Base   git.ID
	Head   git.ID // "" for the working tree or the index
	Staged bool
	Names  []string
	// Role tells a file's role from its path alone; Source stands for "no idea".
	Role func(path string) Role
}

// The kinds of thing that no file declares.
const (
	File   outline.Kind = "file"
	Folder outline.Kind = "folder"
	Import outline.Kind = "import"
	Named  outline.Kind = "name"
)

// Thing is something that was removed.
type Thing struct {
	outline.Decl
	Path      string // where it was
	RenamedTo string
	MovedTo   string
	Planned   bool // asked for by name, and perhaps still there

	siblings  []string // what else its owner had
	carriers  []string // for a value: the functions and fields of its type
	orphaned  bool     // of a member: its owner went too
	overrides bool     // of a member: its base may well have it too
	private   bool     // of a test or an example: only a resolved reference counts
	mentions  []mention
}

// Label is the thing as people write it.
func (t *Thing) Label() string {
	switch {
	case t.Kind == outline.Flag:
		return "--" + t.Name
	case t.Kind == outline.Setting && t.Borrowed && t.Owner != "":
		return t.Owner + "." + t.Name
	case t.Kind == Folder:
		return t.Name + "/"
	case t.Kind.Member() && t.Kind != outline.Parameter && t.Owner != "":
		return t.Owner + "." + t.Name
	}
	return t.Name
}

// Visible reports whether users of the project see things of this kind.
func (t *Thing) Visible() bool {
	switch t.Kind {
	case outline.Flag, outline.Subcommand, outline.Setting, outline.CommandID, outline.EnvVar:
		return !t.private && t.MovedTo == ""
	}
	return t.Kind == outline.Value && len(t.Owner) > 2 && t.Owner[:2] == "--"
}

// Leftover is a line, or a whole file, that should have gone too.
type Leftover struct {
	Item    string
	Path    string
	Line    int
	Text    string
	Certain bool
	Thing   *Thing
}

// Result is what one comparison found.
type Result struct {
	Things     []*Thing
	Leftovers  []Leftover
	Unreadable []string
	Files      []string                   // every file after the change
	Added      map[string]func() []string // by file: the lines that the change added
}

// analysis is the state of one run.
type analysis struct {
	*change
	things    []*Thing
	project   project
	leftovers map[place]Leftover
}

type place struct {
	path string
	line int
}

// Find compares the two sides.
func Find(ctx context.Context, repo *git.Repo, opts Options) (*Result, error) {
	c, err := readChange(ctx, repo, opts)
	if err != nil {
		return nil, err
	}
	return c.analyse(ctx)
}

func (c *change) analyse(ctx context.Context) (*Result, error) {
	a := &analysis{change: c, leftovers: map[place]Leftover{}}
	a.inferFiles()
	a.inferDeclarations()
	a.addNames()
	a.findDeadImports()
	if err := a.scan(ctx); err != nil {
		return nil, err
	}
	result := &Result{Files: c.paths, Added: c.addedLines()}
	for _, t := range a.things {
		gone := a.judge(t)
		trace.Printf("%s %s of %s: gone=%v, %d mentions", t.Kind, t.Label(), t.Path, gone, len(t.mentions))
		if gone {
			result.Things = append(result.Things, t)
		}
	}
	a.findOrphans()
	for _, l := range a.leftovers {
		if whole := a.leftovers[place{l.Path, 0}]; l.Line == 0 || whole.Thing == nil || !whole.Thing.Planned {
			result.Leftovers = append(result.Leftovers, l)
		}
	}
	slices.SortFunc(result.Leftovers, func(a, b Leftover) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line) })
	slices.Sort(c.unreadable)
	result.Unreadable = slices.Compact(c.unreadable)
	return result, ctx.Err()
}

// record keeps one leftover for each line: the surest, and then the most specific.
func (a *analysis) record(l Leftover) {
	at := place{l.Path, l.Line}
	if earlier, ok := a.leftovers[at]; !ok || l.Certain && !earlier.Certain || l.Certain == earlier.Certain && rank(l.Thing) > rank(earlier.Thing) {
		a.leftovers[at] = l
	}
}

func rank(t *Thing) int {
	switch {
	case t.Visible() && !t.Borrowed:
		return 3
	case t.Kind == Named || t.Kind == Folder || t.Kind == Import:
		return 0
	case t.Visible() || t.Kind.TopLevel():
		return 2
	}
	return 1
}
