package hooks

import (
	"strings"
	"testing"

	"devtool/internal/git"
)

func TestCommitFlagsAreToldFromValues(t *testing.T) {
	for line, want := range map[string]CommitFlags{
		"commit --amend --no-edit":                   {Amend: true},
		"-C commit -c a=b commit --amen":             {Amend: true},
		"commit -m --amend -- --no-verify":           {},
		"commit --message --no-verify --author -n":   {},
		"commit -anm text":                           {NoVerify: true},
		"commit -mnothing -uno -Sname":               {},
		"commit --no-verify --verify --no-verbose":   {},
		"commit --allow-empty-message --no-verify":   {NoVerify: true},
		"commit --allow-empty --fixup=amend:HEAD -q": {AllowEmpty: true},
		"cherry-pick -n --amend":                     {},
	} {
		if got := parseCommit(git.ParseCall(strings.Fields(line))).CommitFlags; got != want {
			t.Errorf("git %s: got %+v", line, got)
		}
	}
}

func TestTheMessageIsReadFromEverySpellingOfItsOption(t *testing.T) {
	for line, want := range map[string]string{
		"commit -qm one":                        "one\n",
		"commit -mone --message two --mess 3":   "one\n\ntwo\n\n3\n",
		"commit --message=one --author -m":      "one\n",
		"commit -F message -Smine -- -m a.file": "",
	} {
		if got := parseCommit(git.ParseCall(strings.Fields(line))).message(); got != want {
			t.Errorf("git %s: got %q", line, got)
		}
	}
}
