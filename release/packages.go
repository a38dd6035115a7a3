package release

import (
	"context"
	"path"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/release/internal/carriers"
	"devtool/release/internal/manifest"
	"devtool/release/internal/series"
	"devtool/release/internal/snapshot"
	"devtool/release/internal/version"
)

// versionFiles is the packages of a release that state a version.
type versionFiles struct {
	all    []manifest.Package
	chosen []manifest.Package // those that must state the release's
}

// findCarriers chooses among the commit's packages with the help of the previous release, if there is one.
func (c *candidate) findCarriers(ctx context.Context, previous start) (versionFiles, error) {
	workspace, err := c.workspace()
	if err != nil && c.series.Whole() {
		return versionFiles{}, err
	}
	packages, err := c.released(c.files, workspace)
	if err != nil {
		return versionFiles{}, err
	}
	if previous.tag.Commit == "" {
		return versionFiles{packages, carriers.Choose(packages, c.version, carriers.Previous{}, c.settings.Independent)}, nil
	}
	then, err := snapshot.Of(ctx, c.repo, c.objects, previous.tag.Commit)
	if err != nil {
		return versionFiles{}, err
	}
	// Today's settings may not fit that commit, and its files may be broken. Then they tell nothing.
	before := carriers.Previous{Version: previous.tag.Version}
	workspace, _ = c.readWorkspace(then)
	before.Packages, _ = c.released(then, workspace)
	chosen := carriers.Choose(packages, c.version, before, c.settings.Independent)
	if len(chosen) == 0 {
		chosen = c.constantsThatFollowed(ctx, previous.tag, then)
	}
	return versionFiles{packages, chosen}, nil
}

// constantsThatFollowed finds the version in a place of the project's own: where the previous release had its.
func (c *candidate) constantsThatFollowed(ctx context.Context, previous series.Tag, then snapshot.Files) (found []manifest.Package) {
	for _, constant := range manifest.ConstantsHolding(then, c.filesMentioning(ctx, previous.Commit, previous.Version), previous.Version) {
		if stated, exists := constant.In(c.files); exists {
			found = append(found, manifest.Package{Stated: stated, Dir: c.series.Dir, Guessed: true})
		}
	}
	return found
}

// filesMentioning searches the series' files in a commit. It only ever adds to
// what is compared, so a clone that lacks some of them gives none.
func (c *candidate) filesMentioning(ctx context.Context, commit git.ID, v version.Version) (names []string) {
	if promisor, _ := c.repo.Config(ctx, "remote.origin.promisor"); promisor == "true" {
		return nil // git would fetch each file in turn
	}
	entries, _ := c.repo.FilesHolding(ctx, commit, v.String())
	for _, entry := range entries {
		if c.series.Contains(entry.Path) {
			names = append(names, entry.Path)
		}
	}
	return names
}

// readWorkspace reads the packages in the folders of release.packages, and their members.
func (c *candidate) readWorkspace(files snapshot.Files) (packages []manifest.Package, err error) {
	for _, glob := range c.settings.Packages {
		dirs := manifest.Folders(files, glob)
		found, err := manifest.Read(files, dirs)
		if err != nil {
			return nil, err
		}
		hasModule := slices.ContainsFunc(dirs, func(dir string) bool { return files.Has(path.Join(dir, "go.mod")) })
		if len(found) == 0 && !hasModule && path.Clean(glob) != "." {
			return nil, errs.Errorf("release.packages: %q matches no folder with a manifest", glob).
				WithHint("correct it; [[release.version_file]] names a file of any other kind")
		}
		for _, p := range found {
			p.Member = p.Member || strings.ContainsAny(glob, "*?[") // like a workspace's, they may differ
			packages = append(packages, p)
		}
	}
	return packages, nil
}

// released keeps the packages with a version that belong to the series, and adds those of [[release.version_file]].
func (c *candidate) released(files snapshot.Files, workspace []manifest.Package) (packages []manifest.Package, err error) {
	packages = workspace
	if !c.series.Whole() {
		if packages, err = manifest.Alone(files, workspace, c.series.Dir); err != nil {
			return nil, err
		}
	}
	for _, setting := range c.settings.VersionFiles {
		found, err := manifest.ReadNamed(files, setting.Path, setting.Pattern)
		if err != nil {
			return nil, errs.Errorf("release.version_file: %w", err)
		}
		found = slices.DeleteFunc(found, func(p manifest.Package) bool { return !c.series.Contains(p.File) })
		packages = slices.Concat(packages, found)
	}
	return manifest.Versioned(packages), nil
}

// modules are the Go modules that the release's tag gives a version.
func (c *candidate) modules() ([]manifest.Module, error) {
	if !c.series.Whole() {
		return manifest.ReadModules(c.files, []string{c.series.Dir})
	}
	var dirs []string
	for _, glob := range c.settings.Packages {
		dirs = append(dirs, manifest.Folders(c.files, glob)...)
	}
	return manifest.ReadModules(c.files, dirs)
}
