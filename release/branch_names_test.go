package release

import (
	"strings"
	"testing"

	"devtool/release/internal/version"
)

func TestTheUsualNamesOfAReleaseBranch(t *testing.T) {
	v, _ := version.Parse("1.2.3-rc.1")
	for names, want := range map[string]bool{
		"release/1.2 release-1.2.3 releases/v1 v1.2 1.2.x 1.x 1-2-stable stable/1.2.x maint-1.2 app_1.x app_1_2 stable": true,
		"release/1.3 v1.20 2.x 1.2.4 1.2.3.4 issue-1 feature/1.2 someone/1.x release/1.2-try unstable":                  false,
	} {
		for name := range strings.FieldsSeq(names) {
			if isUsualBranchOf(v, name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}
