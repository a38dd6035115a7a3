package release

import (
	"context"
	"slices"
	"strings"

	"devtool/internal/ci"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/words"
	"devtool/release/internal/manifest"
	"devtool/release/internal/series"
	"devtool/release/internal/version"
)

// request is the release that an argument or a tag asks for.
type request struct {
	tag     string // its name, which need not exist yet; "" if only a version is known
	prefix  string
	version version.Version // not Known if nothing asks for one, or the tag holds none
}

// requestOf takes the argument, else the tag that --ref names or that CI is building.
func (c *candidate) requestOf(target Target, commit git.ID) (request, error) {
	shipping := c.parseRequest(c.shippingTag(target.Ref, commit))
	if target.Version == "" {
		return shipping, nil
	}
	asked := c.parseRequest(strings.TrimSpace(strings.TrimPrefix(target.Version, "refs/tags/")))
	if !asked.version.Known() {
		return asked, errs.Errorf("%q is not a version", target.Version).
			WithHint("write one such as 1.2.3, v1.2.3-rc.1 or pkg@1.2.3; a commit goes after --ref")
	}
	if !isPlainPrefix(asked.prefix) {
		return asked, nil
	}
	// A bare version does not say what it is the version of.
	aboutShipping := target.Ref != "" || asked.version.Compare(shipping.version) == 0
	switch {
	case aboutShipping && shipping.version.Known() && !isPlainPrefix(shipping.prefix):
		return request{prefix: shipping.prefix, version: asked.version}, nil
	case !isPlainPrefix(c.settings.TagPrefix):
		return request{prefix: c.settings.TagPrefix, version: asked.version}, nil
	}
	return asked, nil
}

func isPlainPrefix(prefix string) bool { return prefix == "" || strings.EqualFold(prefix, "v") }

// shippingTag is the tag that ref names, else the one that CI is building if that is of this commit.
func (c *candidate) shippingTag(ref string, commit git.ID) string {
	name := strings.TrimPrefix(strings.TrimPrefix(ref, "refs/"), "tags/")
	if _, isTag := c.tagCalled(name); isTag {
		return name
	}
	if built := ci.Tag(); built != "" && commit == c.head {
		return built
	}
	if _, ok := version.Parse(ref); ok { // a branch that is named after its version
		return ref
	}
	return ""
}

func (c *candidate) parseRequest(tag string) request {
	if rest, ok := strings.CutPrefix(tag, c.settings.TagPrefix); ok {
		if v, ok := version.Parse(rest); ok {
			return request{tag, c.settings.TagPrefix, v}
		}
	}
	prefix, v, ok := series.Split(tag)
	if !ok {
		prefix = c.settings.TagPrefix
	}
	return request{tag, prefix, v}
}

// enterSeries makes the request's package, or the whole project, the thing that is released.
func (c *candidate) enterSeries(asked request) (err error) {
	c.named, c.version = asked.tag, asked.version
	c.series, err = c.seriesOf(asked)
	c.tags = c.series.Releases(c.allTags)
	return err
}

func (c *candidate) seriesOf(asked request) (series.Series, error) {
	packages, _ := c.workspace() // the version gate reports it
	name := series.Name(asked.prefix)
	found := series.Series{Dir: "."}
	configured := asked.prefix == c.settings.TagPrefix && !isPlainPrefix(asked.prefix)
	if configured {
		found.Prefix = asked.prefix
	}
	if name != "" && (!configured || !c.isSet("packages")) {
		switch dirs := manifest.Locate(c.files, packages, name); {
		case len(dirs) == 1:
			found.Dir = dirs[0]
		case configured:
		case len(dirs) > 1:
			return found, errs.Errorf("%q may be the package in %s", name, strings.Join(dirs, " or in ")).
				WithHint("set release.tag_prefix = %q, and name its folder in release.packages", asked.prefix)
		case !c.isProjectsName(name, asked, packages):
			return found, c.unknownPackage(name, asked, packages)
		}
	}
	found.Names = append(manifest.NamesIn(packages, found.Dir), name)
	return found, nil
}

func (c *candidate) unknownPackage(name string, asked request, packages []manifest.Package) error {
	var names []string
	for _, p := range packages {
		names = append(names, p.Names()...)
	}
	err := errs.Errorf("%s has no package called %q", c.ref, name)
	if meant := words.Nearest(name, names); len(meant) > 1 { // not "" or "."
		return err.WithHint("did you mean %q?", meant)
	}
	return err.WithHint("if %s%s is a release of the whole project, set release.tag_prefix = %q", asked.prefix, asked.version, asked.prefix)
}

// isProjectsName reports whether a name that no package has is the project's
// own, as in jq-1.7. Then its tags and the plain ones are one series:
// the one took over from the other, and no version has both.
func (c *candidate) isProjectsName(name string, asked request, packages []manifest.Package) bool {
	if strings.ContainsAny(asked.prefix, "@/") {
		return false
	}
	plain := series.Series{Dir: "."}.Releases(c.allTags)
	if len(plain) == 0 {
		return true
	}
	named := series.Series{Names: []string{name}}.Releases(c.allTags)
	hasMembers := slices.ContainsFunc(manifest.Versioned(packages), func(p manifest.Package) bool { return p.Member && !p.Private })
	overlap := slices.ContainsFunc(named, func(t series.Tag) bool {
		return slices.ContainsFunc(plain, func(other series.Tag) bool {
			return t.Version.Compare(other.Version) == 0 && t.Commit != other.Commit
		})
	})
	if hasMembers || overlap || len(named) == 0 {
		return false
	}
	return len(named) > 1 || named[0].Version.Compare(plain[0].Version) > 0
}

// namesAlias reports whether the tag that was asked for is one like v1.2, which follows its line's releases.
func (c *candidate) namesAlias() bool {
	_, exists := c.tagCalled(c.named)
	return exists && !slices.ContainsFunc(c.tags, func(t series.Tag) bool { return t.Name == c.named })
}

// versionFromCommit takes the version of a tag on the commit. Where tags do not
// tell it, it notes why, so that the manifest's is not checked in their place.
func (c *candidate) versionFromCommit() error {
	// Of an rc and its final version on one commit, the final one is the higher.
	if i := slices.IndexFunc(c.tags, func(t series.Tag) bool { return t.Commit == c.commit }); i >= 0 {
		c.named, c.version = c.tags[i].Name, c.tags[i].Version
		return nil
	}
	if c.version.Known() {
		return nil
	}
	if c.named != "" {
		c.unclear = errs.Errorf("the tag %s holds no version", c.named).WithHint(nameItHint)
		return nil
	}
	switch others := c.packageTagsOnCommit(); len(others) {
	case 0:
	case 1:
		return c.enterSeries(c.parseRequest(others[0]))
	default:
		c.unclear = errs.Errorf("%s has the tags %s", c.ref, words.Sample(others, maxNamed)).
			WithHint("check each, as in `devtool release check %s`", others[0])
	}
	return nil
}

// packageTagsOnCommit is empty where the settings say which tags are meant.
func (c *candidate) packageTagsOnCommit() (names []string) {
	if c.series.Prefix != "" {
		return nil
	}
	for _, tag := range c.allTags {
		if tag.Commit != c.commit {
			continue
		}
		asked := c.parseRequest(tag.Name)
		if _, err := c.seriesOf(asked); err == nil && asked.version.Known() {
			names = append(names, tag.Name)
		}
	}
	return names
}

// versionFromFiles is the version of the first file that carries one.
func (c *candidate) versionFromFiles(ctx context.Context) version.Version {
	previous, _ := c.findPrevious(ctx)
	found, _ := c.findCarriers(ctx, previous) // the version gate reports both
	if len(found.chosen) == 0 {
		return version.Version{}
	}
	v, _ := version.Parse(found.chosen[0].Version)
	return v
}
