// Package removal finds the references that resolved before a change and do not after it.
//
// Three resolvers list what the change took away: paths.go, dependencies.go and
// names.go. One pass over the tree finds every spelling of those things
// (scan.go). The table in alive.go says whether each is really gone, and the
// tables in rules.go whether a mention of it is a leftover.
package removal

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"devtool/internal/git"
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
	// Mask hides the secrets in a text.
	Mask func(text string) string
}

// Leftover is a line, or a whole file, that should have gone too.
type Leftover struct {
	Item    string
	Path    string
	Line    int
	Text    string // the whole line
	Column  int    // where the mention starts in Text, in bytes
	Certain bool
	Thing   *Thing
}

// Result is what one comparison found.
type Result struct {
	Things    []*Thing
	Leftovers []Leftover
	Unchecked map[string]Obstacle        // by file
	Files     []string                   // every file after the change
	Added     map[string]func() []string // by file: the lines that the change added
}

// Obstacle is why a file was not checked.
type Obstacle uint8

// The obstacles.
const (
	Unreadable Obstacle = iota
	TooLarge
	Unparsable // since the change, so what it lost is not known
)

// analysis is the state of one run.
type analysis struct {
	*change
	things       []*Thing
	project      project
	leftPackages []string
	leftovers    map[place]Leftover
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
	a.leftPackages = a.packagesThatLeft()
	a.findLostPaths()
	a.findLostNames()
	a.findLostImports()
	a.addGivenNames()
	if err := a.scan(ctx); err != nil {
		return nil, err
	}
	result := &Result{Unchecked: c.unchecked, Files: c.head.paths, Added: c.addedLines()}
	for _, t := range a.things {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if a.judge(t) {
			result.Things = append(result.Things, t)
		}
	}
	a.findDeadImports()
	a.findOrphans()
	result.Leftovers = slices.SortedFunc(maps.Values(a.leftovers), func(a, b Leftover) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line)
	})
	return result, ctx.Err()
}

// record keeps one leftover for each line: the surest, and then the most telling.
func (a *analysis) record(l Leftover) {
	at := place{l.Path, l.Line}
	earlier, taken := a.leftovers[at]
	if !taken || l.outweighs(earlier) {
		a.leftovers[at] = l
	}
}

func (l Leftover) outweighs(other Leftover) bool {
	switch {
	case l.Certain != other.Certain:
		return l.Certain
	case l.Thing.Kind == Folder || other.Thing.Kind == Folder: // what lay in it says more
		return l.Thing.Kind != Folder
	}
	return l.Thing.Rank() < other.Thing.Rank()
}
