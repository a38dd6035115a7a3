package release

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/words"
)

// checkAgainstBase finds what the change repeats of the base, or of itself.
func checkAgainstBase(ctx context.Context, s *changeState) (outcome, error) {
	// A branch that merged the base in has a later merge base, which hides what the base gained before.
	from := start{name: s.BaseName, commit: s.fork}
	if parents := s.commits[0].Parents; len(parents) > 0 {
		from.commit = parents[0]
	}
	gained, err := s.repo.Log(ctx, from.commit, s.Base)
	if err != nil {
		return outcome{}, err
	}
	hints := repeatHints{
		same:  "rebase on " + s.BaseName + " and drop what is there already",
		empty: "drop the commit, and check that no other work was meant to be in it",
	}
	o, err := findRepeats(ctx, s.repo, inSequence(from, gained, s.commits), len(gained), hints)
	if err != nil {
		return outcome{}, err
	}
	if err := s.excuseReleased(ctx, o.findings); err != nil {
		return outcome{}, err
	}
	if o.failures() == 0 {
		whole, err := s.baseHasItAll(ctx, gained)
		if err != nil {
			return outcome{}, err
		}
		if whole {
			o.add(report.Error, fmt.Sprintf("%s already has all that this change does", s.BaseName), hints.same)
		}
	}
	return o.withSummary("nothing that "+s.BaseName+" already has", words.Count(o.failures(), "change")+" made twice"), nil
}

// excuseReleased turns into notices the repeats that a tag holds. They are the backports
// of a release branch that is being merged back, and can no longer be dropped.
func (s *changeState) excuseReleased(ctx context.Context, findings []Finding) error {
	if len(findings) == 0 {
		return nil
	}
	tags, err := s.repo.TagsBehind(ctx, s.Head)
	if err != nil {
		return err
	}
	tagged := git.Selection{Revisions: []string{"^" + string(s.Base)}}
	for _, tag := range tags {
		isBeingBuilt := tag.Commit == s.Head && s.Target == ""
		if !isBeingBuilt {
			tagged.Revisions = append(tagged.Revisions, string(tag.Commit))
		}
	}
	released, err := s.repo.CommitIDs(ctx, tagged)
	for i, f := range findings {
		if slices.Contains(released, git.ID(f.Commit)) {
			findings[i].Severity, findings[i].Hint = report.Notice, ""
		}
	}
	return err
}

// inSequence is the history that there would be if the change were rebased on what the base gained.
func inSequence(from start, gained, own []git.Commit) *history {
	h := newHistory(from, slices.Concat(gained, own))
	maps.Copy(h.broughtBy, newHistory(from, gained).broughtBy)
	for _, c := range own { // one pull request brings them all
		h.broughtBy[c.ID] = own[len(own)-1].ID
	}
	return h
}

// baseHasItAll finds a fix that the base took squashed, in other commits or among other work.
func (s *changeState) baseHasItAll(ctx context.Context, gained []git.Commit) (bool, error) {
	if len(gained) == 0 {
		return false, nil
	}
	if len(s.files) == 0 {
		// Merging the base in has left nothing. Commits that never did anything are no fix.
		touched, err := s.repo.PathsTouched(ctx, idsOf(s.commits))
		return len(touched) > 0 && slices.ContainsFunc(s.commits, isMerge), err
	}
	return s.repo.MergeChangesNothing(ctx, s.Base, s.Head)
}
