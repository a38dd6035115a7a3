package carriers

import (
	"strings"
	"testing"

	"devtool/release/internal/manifest"
	"devtool/release/internal/version"
)

// packages reads words such as "a=1.0,member,private".
func packages(text string) (found []manifest.Package) {
	for word := range strings.FieldsSeq(text) {
		file, rest, _ := strings.Cut(word, "=")
		stated, _, _ := strings.Cut(rest, ",")
		found = append(found, manifest.Package{
			Stated: manifest.Stated{File: file, Version: stated},
			Member: strings.Contains(rest, "member"), Private: strings.Contains(rest, "private"), Guessed: strings.Contains(rest, "guess"),
		})
	}
	return found
}

func TestWhichFilesMustHoldVersionTwo(t *testing.T) {
	one, _ := version.Parse("1.0")
	two, _ := version.Parse("2.0")
	for _, c := range []struct{ name, atOne, now, want string }{
		{"a manifest, even if forgotten before", "a=0.9", "a=0.9", "a"},
		{"members that moved together", "a=1.0,member b=1.0,member", "a=2.0,member b=1.0,member", "a b"},
		{"members, with no history", "", "a=2.0,member b=0.3,member", "a b"},
		{"the member that followed", "a=1.0,member b=0.3,member", "a=1.0,member b=2.0,member", "a"},
		{"one of those that followed", "a=1.0,member b=1.0,member c=0.3,member", "a=2.0,member b=1.0,member", "a"},
		{"no member, if none ever followed", "a=0.2,member", "a=0.3,member", ""},
		{"no private root", "r=1.0,private a=1.0,member", "r=1.0,private a=2.0,member", "a"},
		{"a private application", "r=1.0,private", "r=1.0,private", "r"},
		{"no private package of tools", "r=0.1,private a=1.0", "r=0.1,private a=2.0", "a"},
		{"a constant that followed", "a=1.0 g=1.0,guess", "a=2.0 g=1.0,guess", "a g"},
		{"a constant, with no history", "", "g=1.0,guess", "g"},
		{"no guess beside a manifest, with no history", "", "a=2.0 g=1.0,guess", "a"},
		{"no constant that stood still", "g=0.1,guess", "g=0.1,guess", ""},
		{"a constant that is kept up", "g=1.1,guess", "g=2.1,guess", "g"},
		{"no snapshot that the build replaces", "g=1.1-SNAPSHOT,guess", "g=2.1-SNAPSHOT,guess", ""},
	} {
		var previous Previous
		if c.atOne != "" {
			previous = Previous{one, packages(c.atOne)}
		}
		var files []string
		for _, p := range Choose(packages(c.now), two, previous, false) {
			files = append(files, p.File)
		}
		if got := strings.Join(files, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
