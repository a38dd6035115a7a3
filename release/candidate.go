package release

import (
	"cmp"
	"context"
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

// resolve finds the version and the commit that a target means.
func resolve(ctx context.Context, repo *git.Repo, objects *git.Objects, settings config.Release, target Target) (*candidate, error) {
	c := &candidate{repo: repo, objects: objects, settings: settings}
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
	commit, err := c.resolveRef(ctx, target.Ref)
	if err != nil {
		return nil, err
	}
	if err := c.moveTo(ctx, cmp.Or(target.Ref, "HEAD"), commit); err != nil {
		return nil, err
	}
	if c.version, err = c.chooseVersion(target); err != nil {
		return nil, err
	}
	// The version may come from HEAD's files, so only now is its tag known.
	if tag, tagged := c.tag(); tagged && target.Ref == "" {
		return c, c.moveTo(ctx, tag.Name, tag.Commit)
	}
	return c, nil
}

func (c *candidate) resolveRef(ctx context.Context, ref string) (git.ID, error) {
	if ref != "" {
		return c.repo.ResolveCommit(ctx, ref)
	}
	if c.head == "" {
		return "", errs.Errorf("HEAD has no commit yet").WithHint("commit what you mean to release, or pass --ref")
	}
	return c.head, nil
}

// moveTo makes the commit that ref names the one to be checked.
func (c *candidate) moveTo(ctx context.Context, ref string, commit git.ID) (err error) {
	c.ref = ref
	if commit == c.commit {
		return nil
	}
	c.commit = commit
	c.files, err = snapshot.Of(ctx, c.repo, c.objects, commit)
	return err
}

func (c *candidate) chooseVersion(target Target) (version.Version, error) {
	if target.Version != "" {
		name := strings.TrimPrefix(target.Version, "refs/tags/")
		v, ok := version.Parse(strings.TrimPrefix(name, c.settings.TagPrefix))
		if !ok {
			return v, errs.Errorf("%q is not a version", target.Version).
				WithHint("write one such as 1.2.3 or v1.2.3-rc.1; a commit goes after --ref")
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

func (c *candidate) requireVersion() error {
	if c.version.Known() {
		return nil
	}
	return errs.Errorf("no tag or manifest says which version this is").WithHint("name it, as in `devtool release check 1.2.3`")
}
