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
	f.Add("# Old title\ncase $A in b) ;; esac\nold: \n", "[a](old.md#old-title) make old pkg/*.rb\nimport pkg.old;\n")
	repo := gittest.New(f).Repo // stays empty, as the documents are in memory
	roleOf := func(name string) Role {
		if strings.HasPrefix(name, "t.") {
			return Test
		}
		return Source
	}
	f.Fuzz(func(t *testing.T, removed, kept string) {
		c := newChange(repo, Options{Role: roleOf, Mask: strings.Clone})
		edit := func(name string, mode git.Mode) *edit {
			c.head.files[name] = git.Entry{Path: name}
			e := c.apply(git.Entry{Path: name, Mode: mode})
			e.before = c.newDocument(name, []byte(removed))
			c.edits = append(c.edits, e)
			return e
		}
		for extension := range strings.FieldsSeq("ts py go rs java kt cs c php rb sh md mk") {
			edit("pkg/old."+extension, "")
		}
		for name := range strings.FieldsSeq("a.md a.rst a.ts a.java a.rb a.sh t.ts t.py t.go src/lib.rs config.yml package.json Makefile") {
			e := edit(name, git.ModeFile)
			e.after = c.newDocument(name, []byte(kept))
		}
		c.head.index()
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
