package release

import (
	"context"
	"fmt"
	"path"

	"devtool/internal/changelogs"
	"devtool/internal/errs"
	"devtool/release/internal/changelog"
)

func checkChangelog(_ context.Context, s *checkState) (outcome, error) {
	name := changelogs.Find(s.files.Paths())
	if s.settings.Changelog != "" {
		name = path.Clean(s.settings.Changelog)
		if !s.files.Has(name) {
			return outcome{}, errs.Errorf("%s has no %s", s.ref, name).WithHint("commit it, or correct release.changelog")
		}
	}
	if name == "" {
		return skip("no changelog; commit a CHANGELOG.md, or set release.changelog"), nil
	}
	if err := s.requireVersion(); err != nil {
		return outcome{}, err
	}
	text, err := s.files.Read(name)
	if err != nil {
		return outcome{}, err
	}
	log := changelog.Parse(string(text))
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
