package release

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"devtool/internal/git"
	"devtool/release/internal/changelog"
	"devtool/release/internal/habits"
	"devtool/release/internal/manifest"
)

// learnFromFiles notes where the releases, newest first, kept their versions, entries and commits.
func learnFromFiles(ctx context.Context, e *habits.Evidence, releases []*checkState) error {
	newest := releases[0]
	files, err := newest.carriers()
	if err != nil {
		return err
	}
	e.Independent = slices.ContainsFunc(files.all, func(p manifest.Package) bool { return p.Member && !p.Private && !p.Holds(newest.version) })
	if len(files.chosen) == 0 && newest.series.Whole() {
		e.Packages = inEvery(releases, manifest.PackageFolders(newest.files), (*checkState).folderHoldsVersion)
	}
	mentioning := newest.filesMentioning(ctx, newest.commit, newest.version)
	for _, name := range mentioning {
		if isWorthNaming(name, files, e.Packages) && newest.fileHoldsVersion(name) {
			held := slices.DeleteFunc(slices.Clone(releases), func(s *checkState) bool { return !s.fileHoldsVersion(name) })
			e.VersionFiles = append(e.VersionFiles, habits.VersionFile{Path: name, Releases: len(held)})
		}
	}
	found := false
	for _, s := range releases {
		o, err := s.checkEntry(ctx)
		if err != nil {
			return err
		}
		found = found || !o.skipped
		e.WithoutEntry += o.failures()
	}
	if !found {
		if described := inEvery(releases, slices.DeleteFunc(mentioning, isNotProse), (*checkState).fileHasEntry); described != nil {
			e.Changelog = described[0]
		}
	}
	return learnBranches(ctx, e, releases)
}

// inEvery keeps the names of which something holds at each release.
func inEvery(releases []*checkState, names []string, holds func(*checkState, string) bool) (kept []string) {
	for _, name := range names {
		if !slices.ContainsFunc(releases, func(s *checkState) bool { return !holds(s, name) }) {
			kept = append(kept, name)
		}
	}
	return kept
}

func (s *checkState) folderHoldsVersion(dir string) bool {
	packages, _ := manifest.Read(s.files, []string{dir}) // a broken one holds none
	return slices.ContainsFunc(packages, func(p manifest.Package) bool { return !p.Member && p.Holds(s.version) })
}

func (s *checkState) fileHoldsVersion(name string) bool {
	packages, err := manifest.ReadNamed(s.files, name, "")
	return err == nil && packages[0].Holds(s.version)
}

func (s *checkState) fileHasEntry(name string) bool {
	text, _ := s.files.Read(name) // an unreadable one has none
	log := changelog.Parse(string(text))
	entry, found := log.Entry(s.version)
	return found && !entry.Empty
}

func isNotProse(name string) bool {
	return !slices.Contains([]string{".md", ".markdown", ".mdx", ".rst", ".adoc", ".txt"}, strings.ToLower(path.Ext(name)))
}

// isWorthNaming is false for prose, examples, and files that the gate reads already or soon will.
func isWorthNaming(name string, read versionFiles, folders []string) bool {
	for _, p := range slices.Concat(read.all, read.chosen) {
		if p.File == name || slices.ContainsFunc(p.Locked, func(locked manifest.Stated) bool { return locked.File == name }) {
			return false
		}
	}
	return isNotProse(name) && !manifest.Incidental(name) && !slices.Contains(folders, path.Dir(name))
}

// learnBranches proposes names only if the usual ones miss a release, and then all that were used.
func learnBranches(ctx context.Context, e *habits.Evidence, releases []*checkState) error {
	trunk, err := releases[0].repo.DefaultBranch(ctx)
	if err != nil {
		return err
	}
	tips, err := releases[0].repo.BranchTips(ctx, "refs/heads/", "refs/remotes/"+trunk.Remote)
	if err != nil {
		return err
	}
	var templates []string
	unusual := false
	for _, s := range releases {
		branch, err := s.branchWithCommit(ctx, s.version.Expand(append([]string{trunk.Name}, s.settings.Branches...)), trunk)
		if err != nil {
			return err
		}
		usual := branch.name != ""
		if !usual {
			if branch, err = s.branchWithCommit(ctx, s.lastingBranches(tips, trunk), trunk); err != nil {
				return err
			}
		}
		switch branch.name {
		case "":
			e.WithoutBranch++
		case trunk.Name:
		default:
			templates = appendNew(templates, s.version.Template(branch.name))
			unusual = unusual || !usual
		}
	}
	if unusual {
		e.Branches = templates
	}
	return nil
}

// lastingBranches lists, shortest first, those named after the version or as a project's long-lived ones are.
func (s *checkState) lastingBranches(tips map[string]git.ID, trunk git.Trunk) (names []string) {
	for ref := range tips {
		name := strings.TrimPrefix(strings.TrimPrefix(ref, "refs/heads/"), "refs/remotes/"+trunk.Remote+"/")
		longLived := slices.Contains([]string{"main", "master", "trunk", "production", "prod", "latest", "next"}, name)
		if longLived || strings.Contains(name, strconv.Itoa(s.version.Major())) && s.version.Template(name) != name {
			names = appendNew(names, name)
		}
	}
	slices.Sort(names)
	slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) })
	return names
}
