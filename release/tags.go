package release

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/release/internal/version"
)

type versionTag struct {
	git.Tag
	version version.Version
}

// parseTag reads the version in a tag's name. The default prefix may be left out.
func (c *candidate) parseTag(name string) (version.Version, bool) {
	rest, ok := strings.CutPrefix(name, c.settings.TagPrefix)
	if !ok && c.settings.TagPrefix != "v" {
		return version.Version{}, false
	}
	return version.Parse(rest)
}

// versionTags keeps the tags of releases, highest first.
func (c *candidate) versionTags(tags []git.Tag) []versionTag {
	var found []versionTag
	hasFullTag := map[string]bool{} // by line
	for _, tag := range tags {
		if v, ok := c.parseTag(tag.Name); ok {
			found = append(found, versionTag{tag, v})
			if !v.Short() {
				hasFullTag[v.Line()] = true
			}
		}
	}
	// Beside v1.2.3, a tag v1.2 is an alias that moves.
	found = slices.DeleteFunc(found, func(t versionTag) bool { return t.version.Short() && hasFullTag[t.version.Line()] })
	slices.SortFunc(found, func(a, b versionTag) int { return cmp.Or(b.version.Compare(a.version), cmp.Compare(b.Name, a.Name)) })
	return found
}

// tag is the version's own tag, if it has one yet.
func (c *candidate) tag() (versionTag, bool) {
	i := slices.IndexFunc(c.tags, func(t versionTag) bool { return t.version.Compare(c.version) == 0 })
	if i < 0 {
		return versionTag{}, false
	}
	return c.tags[i], true
}

// tagBeingBuilt is the tag that started this CI job, or "".
func tagBeingBuilt() string {
	for _, name := range []string{"GITHUB_REF", "BUILD_SOURCEBRANCH"} {
		if tag, ok := strings.CutPrefix(os.Getenv(name), "refs/tags/"); ok {
			return tag
		}
	}
	if os.Getenv("GITHUB_REF") == "" && os.Getenv("GITHUB_REF_TYPE") != "branch" && os.Getenv("GITHUB_REF_NAME") != "" {
		return os.Getenv("GITHUB_REF_NAME")
	}
	for _, name := range []string{"CI_COMMIT_TAG", "CIRCLE_TAG", "BUILDKITE_TAG", "BITBUCKET_TAG", "TAG_NAME"} {
		if tag := os.Getenv(name); tag != "" {
			return tag
		}
	}
	return ""
}
