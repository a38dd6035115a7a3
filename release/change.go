package release

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/words"
)

// ChangeOptions are the choices of one CheckChange.
type ChangeOptions struct {
	Base, Head CommitID
	BaseName   string // what to call Base
	// Target is the branch whose open pull requests are compared; "" for none.
	Target string

	// The pull request, as far as it is known.
	Number        int
	Title, Author string

	Offline bool
	Strict  bool  // a warning fails its gate
	Tools   Tools // as in Options
	// PolicyEdits, if set, reports what the change does to the rules that it is held to.
	PolicyEdits func(context.Context) ([]Finding, error)
}

// changeGate is a gate that runs before a merge.
type changeGate struct {
	id           string
	severityOf   string // the release gate whose entry in [release.severity] it follows
	needsCommits bool
	check        func(context.Context, *changeState) (outcome, error)
}

// changeGates lists them in the order of the report.
var changeGates = []changeGate{
	{"secrets", "secrets", true, checkChangeSecrets},
	{"removals", "removals", true, checkChangeRemovals},
	{"duplicates", "duplicates", true, checkAgainstBase},
	{"duplicate-pulls", "duplicates", true, checkAgainstOpenPulls},
	{"issue-refs", "issue-refs", false, checkTitle},
	{"policy", "", true, checkPolicy},
}

// changeState is what the gates of a change share.
type changeState struct {
	ChangeOptions
	repo     *git.Repo
	settings config.Release

	fork    git.ID       // the merge base
	commits []git.Commit // parents first
	files   []git.Change // from fork to Head
}

// CheckChange runs, on the commits that Head has and Base lacks, the gates that can tell before a
// merge. The caller sees to it that cfg is not the change's own. The Result has no Subject.
func CheckChange(ctx context.Context, repo *git.Repo, cfg *config.Config, options ChangeOptions) (Result, error) {
	if repo == nil || cfg == nil {
		return Result{}, errNoProject
	}
	if options.Tools == nil {
		options.Tools = noTools{}
	}
	if _, err := gatesOf(cfg, Options{}); err != nil { // a slip in the settings must not pass for a choice
		return Result{}, err
	}
	s, err := readChange(ctx, repo, cfg.Release, options)
	if err != nil {
		return Result{}, err
	}
	result := Result{Gates: make([]Gate, len(changeGates))}
	findings := make([][]Finding, len(changeGates))
	var running sync.WaitGroup
	for i, g := range changeGates {
		running.Go(func() { result.Gates[i], findings[i] = s.runGate(ctx, g) })
	}
	running.Wait()
	result.Findings = slices.Concat(findings...)
	return result, ctx.Err()
}

func readChange(ctx context.Context, repo *git.Repo, settings config.Release, options ChangeOptions) (s *changeState, err error) {
	s = &changeState{ChangeOptions: options, repo: repo, settings: settings}
	s.BaseName = cmp.Or(s.BaseName, s.Base.Short())
	if s.fork, err = repo.MergeBase(ctx, s.Base, s.Head); err != nil {
		return nil, err
	}
	if s.fork == "" {
		return nil, errs.Errorf("the change shares no commit with %s", s.BaseName).WithHint("pass --base with the branch that it grew from")
	}
	if s.commits, err = repo.Log(ctx, s.Base, s.Head); err != nil {
		return nil, err
	}
	s.files, err = repo.Diff(ctx, s.fork, s.Head)
	return s, err
}

func (s *changeState) runGate(ctx context.Context, g changeGate) (Gate, []Finding) {
	severity := s.settings.Severity[g.severityOf]
	switch {
	case severity == "off":
		return Gate{g.id, Skipped, "turned off in [release.severity]"}, nil
	case g.needsCommits && len(s.commits) == 0:
		return Gate{g.id, Skipped, "no commit beyond " + s.BaseName}, nil
	}
	o, err := g.check(ctx, s)
	return policy{severity: report.Severity(severity), strict: s.Strict}.apply(g.id, o, err)
}

func (s *changeState) touches(path string) bool {
	return slices.ContainsFunc(s.files, func(c git.Change) bool { return c.New.Path == path })
}

func (s *changeState) hasCommit(id git.ID) bool {
	return slices.ContainsFunc(s.commits, func(c git.Commit) bool { return c.ID == id })
}

func checkChangeSecrets(ctx context.Context, s *changeState) (outcome, error) {
	found, err := s.Tools.Secrets(ctx, s.Base, s.Head)
	o := errorsOf(found)
	for _, f := range found {
		if f.Rule == placeholderRule && s.touches(f.File) {
			o.findings = append(o.findings, f)
		}
	}
	commits := words.Count(len(s.commits), "commit")
	return o.withSummary("none in "+commits, words.Count(o.failures(), "secret")+" in "+commits), err
}

func checkChangeRemovals(ctx context.Context, s *changeState) (outcome, error) {
	found, err := s.Tools.Removals(ctx, s.fork, s.Head)
	o := errorsOf(found)
	return o.withSummary("no trace of anything removed", words.Count(o.failures(), "trace")+" of what was removed"), err
}

func checkPolicy(ctx context.Context, s *changeState) (outcome, error) {
	if s.PolicyEdits == nil {
		return skip("no policy to compare"), nil
	}
	found, err := s.PolicyEdits(ctx)
	o := outcome{findings: found}
	summary := "read from " + s.BaseName + ", and not edited"
	if len(found) > 0 {
		summary = "read from " + s.BaseName + "; the change edits it in " + words.Count(len(found), "place")
	}
	return o.withSummary(summary, "the change breaks the policy"), err
}
