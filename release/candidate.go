package release

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/release/internal/manifest"
	"devtool/release/internal/series"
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
	isSet    func(key string) bool // whether a key of [release] was given a value
	shallow  bool
	head     git.ID
	allTags  []git.Tag

	commit git.ID
	ref    string
	files  *snapshot.Commit
	// workspace is the packages of the whole project, whichever of them is released.
	workspace func() ([]manifest.Package, error)

	series  series.Series
	tags    []series.Tag    // of the series, highest first
	named   string          // the tag by which the release was asked for, if any
	version version.Version // not Known when nothing names one
	// unclear says why a tag, which is what ships, does not tell the version.
	unclear error
}

// resolve finds the version and the commit that a target means.
func resolve(ctx context.Context, repo *git.Repo, objects *git.Objects, cfg *config.Config, target Target) (c *candidate, err error) {
	c = &candidate{repo: repo, objects: objects, settings: cfg.Release}
	c.isSet = func(key string) bool { return cfg.Origin("release."+key) != "default" }
	if c.allTags, err = repo.Tags(ctx); err != nil {
		return nil, err
	}
	if c.shallow, err = repo.IsShallow(ctx); err != nil {
		return nil, err
	}
	if c.head, err = repo.Lookup(ctx, "HEAD^{commit}"); err != nil {
		return nil, err
	}
	return c, c.aimAt(ctx, target)
}

func (c *candidate) aimAt(ctx context.Context, target Target) error {
	commit, err := c.resolveRef(ctx, target.Ref)
	if err != nil {
		return err
	}
	asked, err := c.requestOf(target, commit)
	if err != nil {
		return err
	}
	ref := cmp.Or(target.Ref, "HEAD")
	// A package is looked for in its tag's files, as HEAD may no longer have it.
	if tag, exists := c.tagCalled(asked.tag); exists && target.Ref == "" {
		ref, commit = tag.Name, tag.Commit
	}
	if err := c.moveTo(ctx, ref, commit); err != nil {
		return err
	}
	if err := c.enterSeries(asked); err != nil {
		return err
	}
	if !c.version.Known() || target.Version == "" && c.namesAlias() {
		if err := c.versionFromCommit(); err != nil {
			return err
		}
	}
	if !c.version.Known() && c.unclear == nil {
		// The commit stays: if the manifest's version has a tag elsewhere, that is not what would ship.
		c.version = c.versionFromFiles(ctx)
		return nil
	}
	if tag, tagged := c.tag(); tagged && target.Ref == "" {
		return c.moveTo(ctx, tag.Name, tag.Commit)
	}
	return nil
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
	files := c.files
	c.workspace = sync.OnceValues(func() ([]manifest.Package, error) { return c.readWorkspace(files) })
	return err
}

func (c *candidate) tagCalled(name string) (git.Tag, bool) {
	i := slices.IndexFunc(c.allTags, func(t git.Tag) bool { return t.Name == name })
	if i < 0 {
		return git.Tag{}, false
	}
	return c.allTags[i], true
}

// tag is the version's own tag, if it has one yet.
func (c *candidate) tag() (series.Tag, bool) {
	i := slices.IndexFunc(c.tags, func(t series.Tag) bool { return t.Name == c.named })
	if i < 0 {
		i = slices.IndexFunc(c.tags, func(t series.Tag) bool { return t.Version.Compare(c.version) == 0 })
	}
	if i < 0 {
		return series.Tag{}, false
	}
	return c.tags[i], true
}

func (c *candidate) requireVersion() error {
	if c.version.Known() || c.unclear != nil {
		return c.unclear
	}
	return errs.Errorf("no tag or manifest says which version this is").WithHint(nameItHint)
}

const nameItHint = "name it, as in `devtool release check 1.2.3`"

func (c *candidate) subject() Subject {
	subject := Subject{Version: c.version.String(), Commit: c.commit, Ref: c.ref}
	if !c.series.Whole() {
		subject.Package = c.series.Dir
	}
	return subject
}
