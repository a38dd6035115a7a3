package release

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/release/internal/manifest"
	"devtool/release/internal/snapshot"
	"devtool/release/internal/version"
)

// fetchHint is the fix for whatever a shallow clone cannot answer.
const fetchHint = "run `git fetch --unshallow --tags`; in Actions, give actions/checkout `fetch-depth: 0`"

// candidate is the version that might ship, and its commit.
type candidate struct {
	repo     *git.Repo
	objects  *git.Objects
	settings config.Release

	version      version.Version // not Known when nothing names one
	commit, head git.ID
	ref          string
	files        *snapshot.Commit
	tags         []versionTag // highest first
	shallow      bool
}

type versionTag struct {
	git.Tag
	version version.Version
}

func resolve(ctx context.Context, repo *git.Repo, objects *git.Objects, settings config.Release, target Target) (c *candidate, err error) {
	c = &candidate{repo: repo, objects: objects, settings: settings, ref: cmp.Or(target.Ref, "HEAD")}
	tags, err := repo.Tags(ctx)
	if err != nil {
		return nil, err
	}
	c.tags = c.versionTags(tags)
	if c.shallow, err = repo.IsShallow(ctx); err != nil {
		return nil, err
	}
	if c.head, err = repo.Lookup(ctx, "HEAD^{commit}"); err != nil {
		return nil, err
	}
	if c.commit = c.head; target.Ref != "" {
		c.commit, err = repo.ResolveCommit(ctx, target.Ref)
	} else if c.head == "" {
		err = errs.Errorf("HEAD has no commit yet").WithHint("commit what you mean to release, or pass --ref")
	}
	if err == nil {
		c.files, err = snapshot.Of(ctx, repo, objects, c.commit)
	}
	if err == nil {
		c.version, err = c.chooseVersion(target)
	}
	if tag, tagged := c.tag(); err == nil && tagged && target.Ref == "" {
		if c.ref = tag.Name; tag.Commit != c.commit {
			c.commit = tag.Commit
			c.files, err = snapshot.Of(ctx, repo, objects, c.commit)
		}
	}
	return c, err
}

func (c *candidate) chooseVersion(target Target) (version.Version, error) {
	if target.Version != "" {
		name := strings.TrimPrefix(target.Version, "refs/tags/")
		v, ok := version.Parse(strings.TrimPrefix(name, c.settings.TagPrefix))
		if !ok {
			return v, errs.Errorf("%q is not a version", target.Version).WithHint("write one such as 1.2.3 or v1.2.3-rc.1; a commit goes after --ref")
		}
		return v, nil
	}
	if v, ok := c.parseTag(strings.TrimPrefix(cmp.Or(target.Ref, tagBeingBuilt()), "refs/tags/")); ok {
		return v, nil
	}
	// Of an rc and its final version on one commit, the final one is the higher.
	if i := slices.IndexFunc(c.tags, func(t versionTag) bool { return t.Commit == c.commit }); i >= 0 {
		return c.tags[i].version, nil
	}
	packages, _ := manifest.Read(c.files, c.settings.Packages) // the version gate reports it
	if len(packages) == 0 {
		return version.Version{}, nil
	}
	v, _ := version.Parse(packages[0].Version)
	return v, nil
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
	return cmp.Or(os.Getenv("CI_COMMIT_TAG"), os.Getenv("CIRCLE_TAG"), os.Getenv("BUILDKITE_TAG"), os.Getenv("BITBUCKET_TAG"), os.Getenv("TAG_NAME"))
}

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
	full := map[string]bool{}
	for _, tag := range tags {
		if v, ok := c.parseTag(tag.Name); ok {
			found = append(found, versionTag{tag, v})
			full[v.Line()] = full[v.Line()] || !v.Short()
		}
	}
	// Beside v1.2.3, a tag v1.2 is an alias that moves.
	found = slices.DeleteFunc(found, func(t versionTag) bool { return t.version.Short() && full[t.version.Line()] })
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

func (c *candidate) requireVersion() error {
	if c.version.Known() {
		return nil
	}
	return errs.Errorf("no tag or manifest says which version this is").WithHint("name it, as in `devtool release check 1.2.3`")
}
