package release

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/release/internal/habits"
	"devtool/release/internal/series"
)

const (
	// sampledReleases is how many releases show a project's habits. Older ones show older habits.
	sampledReleases = 5
	// recentTags is how many tags show how releases are named, among those of a monorepo's packages.
	recentTags = 20
)

// Propose reads the last releases, and gives the [release] table that fits them,
// as TOML with a reason above each line. Of the options it heeds Offline and Repository.
func Propose(ctx context.Context, repo *git.Repo, cfg *config.Config, options Options) (string, error) {
	if repo == nil || cfg == nil {
		return "", errNoProject
	}
	objects := repo.Objects(ctx)
	defer objects.Close()
	defaults := &config.Config{Settings: config.Defaults()}
	defaults.Release.Timeout = cfg.Release.Timeout
	open := func(tag string) (*checkState, error) {
		return openState(ctx, repo, objects, defaults, Options{Target: Target{Version: tag}, Repository: options.Repository})
	}
	head, err := open("")
	if err != nil {
		return "", err
	}
	if head.shallow {
		return "", errs.Errorf("a shallow clone lacks the history to learn from").WithHint(fetchHint)
	}
	var evidence habits.Evidence
	evidence.Tags = lastReleases(head.allTags)
	evidence.Prefix = prefixToSet(evidence.Tags, head.allTags, open)
	defaults.Release.TagPrefix = cmp.Or(evidence.Prefix, defaults.Release.TagPrefix)
	var releases []*checkState
	for _, tag := range evidence.Tags {
		s, err := open(tag)
		if err != nil {
			return "", err
		}
		releases = append(releases, s)
	}
	remarks := []habits.Setting{{Reason: "Fitted to " + strings.Join(evidence.Tags, ", ") + ". What is not set here has its default."}}
	if releases == nil {
		remarks[0].Reason = "No release is tagged yet, so this is fitted to the commits alone."
		releases = append(releases, head)
	} else if err := learnFromFiles(ctx, &evidence, releases); err != nil {
		return "", err
	}
	unasked := errOffline
	if !options.Offline {
		_, unasked = head.github()
	}
	if unasked != nil {
		remarks = append(remarks, habits.Setting{Reason: "Reviews and labels were not read: " + unasked.Error() + "."})
	}
	evidence.AskedGitHub = unasked == nil
	if err := learnFromPeople(ctx, &evidence, releases); err != nil {
		return "", err
	}
	return habits.Table(append(remarks, evidence.Settings(defaults.Release.Approvals, defaults.Release.BlockerLabels)...))
}

var errOffline = errors.New("this run was --offline")

// lastReleases names the newest final releases of the whole project, or else of its busiest package.
func lastReleases(tags []git.Tag) []string {
	tags = slices.Clone(tags)
	slices.Reverse(tags) // so that, of two made in one second, the later name is the newer
	slices.SortStableFunc(tags, func(a, b git.Tag) int { return b.Committed.Compare(a.Committed) })
	byName := map[string][]git.Tag{}
	busiest, seen := "", 0
	for _, tag := range tags {
		prefix, v, ok := series.Split(tag.Name)
		if !ok || v.Prerelease() {
			continue
		}
		name := series.Name(prefix)
		byName[name] = append(byName[name], tag)
		seen++
		// Plain tags count while they are in use, and not where they were given up.
		if seen <= sampledReleases && name == "" {
			busiest, seen = "", recentTags
		}
		if seen < recentTags && len(byName[name]) > len(byName[busiest]) {
			busiest = name
		}
	}
	releases := series.Series{Dir: ".", Names: []string{busiest}}.Releases(byName[busiest]) // which drops aliases
	var names []string
	for _, tag := range byName[busiest] {
		if slices.ContainsFunc(releases, func(t series.Tag) bool { return t.Name == tag.Name }) {
			names = append(names, tag.Name)
		}
	}
	return names[:min(len(names), sampledReleases)]
}

// prefixToSet is "" for plain tags, and for a package's beside those of others, which need no setting.
func prefixToSet(releases []string, tags []git.Tag, open func(tag string) (*checkState, error)) string {
	if len(releases) == 0 {
		return ""
	}
	prefix, _, _ := series.Split(releases[0])
	if isPlainPrefix(prefix) {
		return ""
	}
	if s, err := open(releases[0]); err == nil && !s.series.Whole() && len(s.tags) < len(tags) {
		return ""
	}
	return prefix
}
