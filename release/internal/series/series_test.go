package series

import (
	"strings"
	"testing"

	"devtool/internal/git"
)

func TestWhatATagNames(t *testing.T) {
	for tag, want := range map[string]string{
		"v1.2.3": " 1.2.3", "1.2": " 1.2", "release-1.2.3": " 1.2.3", "rel/v1.2.3": " 1.2.3", "r5.10.0": " 5.10.0",
		"pkg@1.2.3": "pkg 1.2.3", "@scope/pkg@1.2.3-next.0": "@scope/pkg 1.2.3-next.0", "pkg-v1.2.3": "pkg 1.2.3",
		"dir/sub/v1.2.3": "dir/sub 1.2.3", "dotenv-1.2.3": "dotenv 1.2.3", "log4j2_v2.0.1": "log4j2 2.0.1",
		"api/v2/v2.1.0": "api/v2 2.1.0", "nightly": " ", "v1": " ", "1.2.3.4.5": " ",
	} {
		prefix, v, _ := Split(tag)
		if got := Name(prefix) + " " + v.String(); got != want {
			t.Errorf("%s: got %q, want %q", tag, got, want)
		}
	}
}

func TestWhichTagsAreASeries(t *testing.T) {
	var tags []git.Tag
	for word := range strings.FieldsSeq("v1.0=a v1.0.1=b v1.1.0=c v1.1=d v1.2.1=e v1.2=e kit-v2.0.0=f kit-cli@3.0.0=g") {
		name, commit, _ := strings.Cut(word, "=")
		tags = append(tags, git.Tag{Name: name, Commit: git.ID(commit)})
	}
	for want, s := range map[string]Series{
		"kit-v2.0.0 v1.2.1 v1.1.0 v1.0.1 v1.0": {Dir: ".", Names: []string{"kit"}},
		"kit-cli@3.0.0":                        {Dir: "cli", Names: []string{"@kit/cli"}},
		"kit-v2.0.0":                           {Dir: ".", Prefix: "kit-v"},
	} {
		var names []string
		for _, tag := range s.Releases(tags) {
			names = append(names, tag.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
