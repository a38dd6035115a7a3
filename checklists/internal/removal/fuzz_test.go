package removal

import (
	"strings"
	"testing"

	"devtool/internal/git"
	"devtool/internal/git/gittest"
)

// FuzzLeftoversLieOnLinesOfTheirFile removes one text, and searches another saved in every kind of file.
func FuzzLeftoversLieOnLinesOfTheirFile(f *testing.F) {
	f.Add("export class OldThing { maxAge: 'a' | 'b-c' }\np.option('--dry-run')\nconfig.get('a.bC')\n",
		"# T\n`OldThing.maxAge` --dry-run ./old-thing a.bC\n```\n{maxAge: 'b-c'}\n```\n")
	f.Add("def old_thing(a):\n  os.getenv('A_B')\n", "T\n===\n.. autofunction:: old_thing\nfrom pkg.old_thing import old_thing\n")
	repo := gittest.New(f).Repo // stays empty, as the documents are in memory
	f.Fuzz(func(t *testing.T, removed, kept string) {
		c := newChange(repo, Options{Role: func(name string) Role { return map[byte]Role{'t': Test}[name[0]] }})
		for _, name := range []string{"pkg/old-thing.ts", "pkg/old_thing.py", "pkg/old.go", "src/old.rs"} {
			c.head[name] = git.Entry{Path: name}
			c.apply(git.Entry{Path: name}).before = c.newDocument(name, []byte(removed))
		}
		for _, name := range []string{"a.md", "a.rst", "a.ts", "t.ts", "t.py", "t.go", "src/lib.rs", "config.yml", "Makefile"} {
			c.apply(git.Entry{Path: name, Mode: git.ModeFile}).after = c.newDocument(name, []byte(kept))
		}
		c.index()
		found, err := c.analyse(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, l := range found.Leftovers {
			if l.Line > strings.Count(kept, "\n")+1 {
				t.Errorf("%s has no line %d", l.Path, l.Line)
			}
		}
	})
}
