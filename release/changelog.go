package release

import (
	"cmp"
	"context"
	"fmt"
	"path"

	"devtool/internal/changelogs"
	"devtool/internal/errs"
	"devtool/internal/words"
	"devtool/release/internal/changelog"
	"devtool/release/internal/pending"
	"devtool/release/internal/snapshot"
)

func checkChangelog(ctx context.Context, s *checkState) (outcome, error) {
	o, err := s.checkEntry(ctx)
	if err != nil {
		return o, err
	}
	waiting, err := s.waitingNotes()
	if len(waiting) > 0 && o.failures() == 0 {
		o = outcome{summary: words.Count(len(waiting), "change is", "changes are") + " not in the changelog yet"}
	}
	for _, name := range waiting {
		o.failAt(name, 1, "this change ships, but its note is not in the changelog",
			"run the tool that gathers such notes, as `changeset version` or `towncrier build` do, and commit the result")
	}
	return o, err
}

func (s *checkState) checkEntry(ctx context.Context) (outcome, error) {
	name, log, err := s.findChangelog(ctx)
	if err != nil {
		return outcome{}, err
	}
	if name == "" {
		return skip("no changelog; commit %s, or set release.changelog", path.Join(s.series.Dir, "CHANGELOG.md")), nil
	}
	if err := s.requireVersion(); err != nil {
		return outcome{}, err
	}
	entry, found := log.Entry(s.version)
	heading := fmt.Sprintf(`"## [%s] - YYYY-MM-DD"`, s.version)
	var problem, hint string
	switch {
	case !found && log.UnreleasedLine() > 0:
		entry.Line = log.UnreleasedLine()
		problem, hint = "no entry for %s, only Unreleased", "give those changes a heading such as "+heading
	case !found:
		problem, hint = "no entry for %s", "add one, under a heading such as "+heading
	case entry.Unreleased:
		problem, hint = "the entry for %s still says Unreleased", "give it the release's date"
	case entry.Empty:
		problem, hint = "the entry for %s is empty", "say what changed"
	default:
		return outcome{summary: fmt.Sprintf("%s:%d describes %s", name, entry.Line, s.version)}, nil
	}
	o := outcome{summary: fmt.Sprintf(problem, s.version)}
	o.failAt(name, entry.Line, o.summary, hint)
	return o, nil
}

// findChangelog takes the file that has the version's entry, else the first that is a changelog at all. name is "" if none is.
func (s *checkState) findChangelog(ctx context.Context) (name string, log changelog.Changelog, err error) {
	if set := path.Clean(s.settings.Changelog); s.settings.Changelog != "" && (s.series.Contains(set) || s.series.Prefix != "") {
		if !s.files.Has(set) {
			return "", log, errs.Errorf("%s has no %s", s.ref, set).WithHint("commit it, or correct release.changelog")
		}
		text, err := s.files.Read(set)
		return set, changelog.Parse(string(text)), err
	}
	for _, candidate := range changelogs.Find(s.files.Paths(), s.releasedFolders()) {
		text, err := s.files.Read(candidate)
		if err != nil {
			return "", log, err
		}
		parsed := changelog.Parse(string(text))
		if _, found := parsed.Entry(s.version); found {
			return candidate, parsed, nil
		}
		if name == "" && parsed.ListsReleases() {
			name, log = candidate, parsed
		}
	}
	if name == "" && !s.series.Whole() {
		return s.sharedChangelog(ctx)
	}
	return name, log, nil
}

// sharedChangelog is the whole project's, if it described the package's previous
// release and has since gained an entry for this one. An older entry is another package's.
func (s *checkState) sharedChangelog(ctx context.Context) (string, changelog.Changelog, error) {
	previous, _ := s.previous() // without one, nothing shows whose an entry is
	names := changelogs.Find(s.files.Paths(), []string{"."})
	if previous.commit == "" || len(names) == 0 {
		return "", changelog.Changelog{}, nil
	}
	then, err := snapshot.Of(ctx, s.repo, s.objects, previous.commit)
	if err != nil {
		return "", changelog.Changelog{}, err
	}
	before, _ := then.Read(names[0]) // it may be new
	now, err := s.files.Read(names[0])
	log := changelog.Parse(string(now))
	_, has := log.Entry(s.version)
	earlier := changelog.Parse(string(before))
	_, had := earlier.Entry(s.version)
	_, hadPrevious := earlier.Entry(previous.tag.Version)
	if !has || had || !hadPrevious {
		return "", changelog.Changelog{}, err
	}
	return names[0], log, err
}

// releasedFolders are the series' folder, and then those of the packages that carry its version.
func (s *checkState) releasedFolders() []string {
	dirs := []string{s.series.Dir}
	files, _ := s.carriers() // the version gate reports it
	for _, p := range files.chosen {
		dirs = appendNew(dirs, cmp.Or(p.Dir, "."))
	}
	return dirs
}

// waitingNotes lists the changesets and news fragments that the release should have used up.
func (s *checkState) waitingNotes() ([]string, error) {
	files, _ := s.carriers() // the version gate reports it
	var names []string
	for _, p := range files.chosen {
		if p.Name != "" {
			names = append(names, p.Name)
		}
	}
	if names == nil && !s.series.Whole() {
		names = s.series.Names
	}
	waiting, err := pending.Changesets(s.files, names)
	if s.version.Prerelease() { // fragments are kept for the final release
		return waiting, err
	}
	return append(waiting, pending.Fragments(s.files, s.series.Dir)...), err
}
