package release

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"devtool/internal/errs"
	"devtool/internal/github"
	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/release/internal/edits"
)

// checkAgainstOpenPulls finds another open pull request that makes the same fix.
func checkAgainstOpenPulls(ctx context.Context, s *changeState) (outcome, error) {
	switch {
	case s.Offline:
		return skip("needs GitHub, and this run is --offline"), nil
	case s.Target == "":
		return skip("the change is not waiting to be merged into a branch"), nil
	}
	client, err := github.Open(ctx, s.repo, github.Options{Timeout: time.Duration(s.settings.Timeout)})
	switch {
	case errors.Is(err, github.ErrNoForge):
		return skip("no remote is on GitHub"), nil
	case err != nil:
		return outcome{}, err
	case !client.IsKnownServer():
		return skip("%s is not known to be GitHub; if it is, set GH_HOST and a token", client.Host), nil
	}
	if err := client.RequireToken(); err != nil {
		return outcome{}, errs.Errorf("%w", err).WithHint("%s; --offline skips this gate", errs.Hint(err))
	}
	others, err := s.otherPulls(ctx, client)
	if err != nil {
		return outcome{}, err
	}
	var o outcome
	ours, closed := s.edits(ctx), s.closedIssues(others.own)
	for _, pull := range others.pulls {
		same, err := s.isRepeatedBy(ctx, client, ours, pull)
		if err != nil {
			return outcome{}, err
		}
		if same {
			o.addSameFix(pull, others.own.Number)
		} else {
			o.addSameIssue(pull, closed)
		}
	}
	compared := words.Count(len(others.pulls), "other open pull request") + " into " + s.Target
	return o.withSummary("compared with "+compared, fmt.Sprintf("the same fix as %d of %s", o.failures(), compared)), nil
}

// openPulls is the change's own pull request, if it has one, and the rest.
type openPulls struct {
	own   github.OpenPull
	pulls []github.OpenPull
}

func (s *changeState) otherPulls(ctx context.Context, client *github.Client) (found openPulls, err error) {
	all, err := client.OpenPulls(ctx, s.Target)
	if err != nil {
		return found, err
	}
	branch, err := s.repo.Branch(ctx)
	found.own.Number = s.Number
	for _, pull := range all {
		// With no number, the branch's name finds it even after a rebase that is not pushed yet.
		looksOwn := pull.Head == s.Head || pull.HeadRef == branch
		switch {
		case pull.Number == s.Number, s.Number == 0 && looksOwn:
			found.own = pull
		case pull.Head == s.Head || !s.hasCommit(pull.Head): // the change is stacked on any other
			found.pulls = append(found.pulls, pull)
		}
	}
	return found, err
}

// edits is the change's diff. A file's patch is made only when it is compared.
func (s *changeState) edits(ctx context.Context) edits.Set {
	set := edits.Set{}
	for _, file := range s.files {
		path := file.New.Path
		patch := func() (string, error) { return s.repo.FilePatch(ctx, s.fork, s.Head, path) }
		set[path] = edits.New(string(file.New.ID), file.New.ID.Missing(), patch)
	}
	return set
}

func editsOf(files []github.PullFile) edits.Set {
	set := edits.Set{}
	for _, file := range files {
		patch := func() (string, error) { return file.Patch, nil }
		set[file.Path] = edits.New(string(file.Blob), file.Status == "removed", patch)
		if file.Status == "renamed" {
			set[file.FormerPath] = edits.New("", true, patch)
		}
	}
	return set
}

// isRepeatedBy reports whether one of the two makes every edit of the other, and not by sharing its commits.
func (s *changeState) isRepeatedBy(ctx context.Context, client *github.Client, ours edits.Set, pull github.OpenPull) (bool, error) {
	if !ours.MayNest(pull.Paths) {
		return false, nil
	}
	files, err := client.PullFiles(ctx, pull.Number)
	if err != nil {
		return false, err
	}
	nested, err := edits.Nested(ours, editsOf(files))
	if err != nil || !nested || pull.Head == s.Head {
		return nested, err
	}
	commits, err := client.PullCommits(ctx, pull.Number)
	return !slices.ContainsFunc(commits, s.hasCommit), err
}

// addSameFix fails only the later of the two, or a copy could hold up the original.
func (o *outcome) addSameFix(pull github.OpenPull, own int) {
	severity := report.Error
	if own != 0 && own < pull.Number {
		severity = report.Warning
	}
	o.add(severity, fmt.Sprintf("open pull request #%d makes the same change: %s", pull.Number, pull.Title),
		"close one of the two, or take the shared edits out of one")
}

// closedIssues are those that the change says it closes, anywhere.
func (s *changeState) closedIssues(own github.OpenPull) []string {
	issues := closedIssues(s.Title + "\n" + own.Title + "\n" + own.Body)
	for _, c := range s.commits {
		issues = append(issues, closedIssues(c.Subject+"\n"+c.Body)...)
	}
	return issues
}

// addSameIssue only warns: two different changes may each be a part of one fix.
func (o *outcome) addSameIssue(pull github.OpenPull, closed []string) {
	for _, issue := range closedIssues(pull.Title + "\n" + pull.Body) {
		if slices.Contains(closed, issue) {
			o.add(report.Warning, fmt.Sprintf("open pull request #%d closes %s too: %s", pull.Number, issue, pull.Title),
				"see whether both are needed")
			return
		}
	}
}
