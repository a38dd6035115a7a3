package release

import (
	"regexp"
	"slices"
	"sync"

	"devtool/release/internal/version"
)

// usualBranch matches the names of release branches, such as release/1.2, v1.2.x, app-1.x and 1-2-stable.
// One of its groups is the numbers, which the branches "stable" and "release" do without.
var usualBranch = sync.OnceValue(func() *regexp.Regexp {
	const (
		word       = `(?:releases?|rel|stable|maint|maintenance|support|hotfix|lts|branch|series)`
		numbers    = `v?(\d+(?:[._-]\d+)*)`
		amongWords = `(?:` + word + `[/_.-])*` + numbers + `(?:[._-]x)*(?:[/_.-]` + word + `)*`
		afterName  = `[a-z]+[_-]v?(\d+(?:[._]\d+)+|\d+\.x)(?:\.x)?` // two parts, unlike issue-1
	)
	return regexp.MustCompile(`(?i)^(?:` + amongWords + `|` + afterName + `|stable|release|maint)$`)
})

var branchNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+`) })

// isUsualBranchOf reports whether a branch is named as the version's release branch would be.
func isUsualBranchOf(v version.Version, branch string) bool {
	match := usualBranch().FindStringSubmatch(branch)
	if match == nil || !v.Known() {
		return false
	}
	named := branchNumber().FindAllString(match[1]+match[2], -1)
	own := append(branchNumber().FindAllString(v.Final().String(), -1), "0")
	return len(named) <= len(own) && slices.Equal(named, own[:len(named)])
}
