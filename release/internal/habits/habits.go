// Package habits turns what a project's last releases show into the settings
// that fit it. It loosens only gates that are about a way of working, never
// those that find faults.
package habits

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"devtool/internal/words"
)

// Evidence is what was seen.
type Evidence struct {
	Tags   []string // of the releases that were read, newest first
	Prefix string   // of those tags, if it has to be set

	Packages     []string // folders whose manifests held each version, where the defaults find none
	VersionFiles []VersionFile
	Independent  bool // published members of the workspace have versions of their own

	Changelog    string // a file with each release's entry, where the defaults find none
	WithoutEntry int    // releases that the changelog does not describe

	Branches      []string // templates of the branches that they were made on, if the defaults miss one
	WithoutBranch int      // releases on no such branch

	Titles  []string // of people's pull requests, without their own numbers
	Authors int      // people who wrote the last commits

	// AskedGitHub says whether the rest is known.
	AskedGitHub bool
	Pulls       []Approvals
	Labels      []string
}

// VersionFile is a file that the gate does not read, and how many releases had their version in it.
type VersionFile struct {
	Path     string
	Releases int
}

// Approvals counts those of one pull request.
type Approvals struct{ Fresh, Stale int }

// Setting is a line of the table, with its reason. Without a Key it is only a remark.
type Setting struct {
	Key    string
	Value  any // a string, number, bool or list of strings, as TOML has them
	Reason string
}

// maxVersionFiles keeps a version that is repeated all over a project from filling the table.
const maxVersionFiles = 5

// usualPercent is how much of a team's work must meet a rule for it to be the team's.
const usualPercent = 90

func isUsual(meeting, all int) bool { return meeting*100 >= all*usualPercent }

// Settings lists what should differ from the defaults. defaultApprovals and defaultBlockers are theirs.
func (e Evidence) Settings(defaultApprovals int, defaultBlockers []string) []Setting {
	return slices.Concat(e.versions(), e.changelog(), e.branches(), e.reviews(defaultApprovals), e.titles(), e.blockers(defaultBlockers))
}

// ofReleases words a share of the releases that were read.
func (e Evidence) ofReleases(n int) string {
	switch {
	case len(e.Tags) == 1:
		return "the last release"
	case n == len(e.Tags):
		return fmt.Sprintf("each of the last %d releases", n)
	}
	return fmt.Sprintf("%d of the last %d releases", n, len(e.Tags))
}

func (e Evidence) versions() (settings []Setting) {
	each := e.ofReleases(len(e.Tags))
	if e.Prefix != "" {
		settings = append(settings, Setting{"tag_prefix", e.Prefix, "Releases are tagged like " + e.Tags[0] + "."})
	}
	if e.Packages != nil {
		settings = append(settings, Setting{"packages", e.Packages, "The manifests here held the version of " + each + "."})
	}
	if e.Independent {
		settings = append(settings, Setting{"independent", true, "At " + e.Tags[0] + ", members of the workspace had versions of their own."})
	}
	// One that was forgotten now and then is the more worth checking.
	files := slices.DeleteFunc(slices.Clone(e.VersionFiles), func(file VersionFile) bool { return !e.isHabit(file.Releases) })
	for _, file := range files[:min(len(files), maxVersionFiles)] {
		settings = append(settings, Setting{versionFileKey, file.Path, "This file held the version of " + e.ofReleases(file.Releases) + "."})
	}
	return settings
}

func (e Evidence) changelog() []Setting {
	missing := "The changelog has no finished entry for " + e.ofReleases(e.WithoutEntry) + "."
	switch {
	case e.Changelog != "":
		return []Setting{{"changelog", e.Changelog, "This file has an entry for " + e.ofReleases(len(e.Tags)) + "."}}
	case e.isHabit(e.WithoutEntry):
		return []Setting{{"severity.changelog", "warning", missing}}
	case e.WithoutEntry > 0:
		return []Setting{{Reason: missing + " That looks like a slip, so its gate stays an error."}}
	}
	return nil
}

// isHabit tells what most releases do from a slip, of which one is no proof.
func (e Evidence) isHabit(releases int) bool { return releases > 1 && 2*releases > len(e.Tags) }

func (e Evidence) branches() (settings []Setting) {
	if e.Branches != nil {
		settings = append(settings, Setting{"branches", e.Branches, "Releases were made on branches with such names."})
	}
	if e.isHabit(e.WithoutBranch) {
		reason := "The commit of " + e.ofReleases(e.WithoutBranch) + " is on no lasting branch."
		settings = append(settings, Setting{"severity.branch", "warning", reason})
	}
	return settings
}

func (e Evidence) reviews(standard int) []Setting {
	switch {
	case !e.AskedGitHub && e.Authors == 1:
		return []Setting{{"approvals", 0, "One person wrote all recent commits, and cannot approve their own work."}}
	case len(e.Pulls) == 0:
		return nil
	}
	fresh, _ := e.usualApprovals(standard, func(a Approvals) int { return a.Fresh })
	all, meeting := e.usualApprovals(standard, func(a Approvals) int { return a.Fresh + a.Stale })
	var settings []Setting
	if all < standard {
		_, more := e.approvedBy(all+1, func(a Approvals) int { return a.Fresh + a.Stale })
		reason := fmt.Sprintf("%d of %s had %s.", more, words.Count(len(e.Pulls), "pull request"), words.Count(all+1, "approval"))
		settings = append(settings, Setting{"approvals", all, reason})
	}
	if all > fresh {
		reason := fmt.Sprintf("%d of %d pull requests have enough approvals when those before the last push count.", meeting, len(e.Pulls))
		settings = append(settings, Setting{"count_stale", true, reason})
	}
	return settings
}

// usualApprovals is the most, up to a limit, that pull requests usually have.
func (e Evidence) usualApprovals(limit int, count func(Approvals) int) (approvals, meeting int) {
	for approvals = limit; ; approvals-- {
		if usual, meeting := e.approvedBy(approvals, count); usual {
			return approvals, meeting
		}
	}
}

func (e Evidence) approvedBy(people int, count func(Approvals) int) (usual bool, meeting int) {
	for _, pull := range e.Pulls {
		if count(pull) >= people {
			meeting++
		}
	}
	return isUsual(meeting, len(e.Pulls)), meeting
}

func (e Evidence) titles() (settings []Setting) {
	if len(e.Titles) == 0 {
		return nil
	}
	reference := `(?i:#|\bGH-|/issues/)[1-9]`
	if key, uses := commonestKey(e.Titles); 2*uses > len(e.Titles) {
		pattern := `\b` + key + `-[0-9]+`
		reference += "|" + pattern
		reason := fmt.Sprintf("%d of %d titles name an issue this way.", uses, len(e.Titles))
		settings = append(settings, Setting{"issue_pattern", pattern, reason})
	}
	unnamed := len(slices.DeleteFunc(slices.Clone(e.Titles), regexp.MustCompile(reference).MatchString))
	reason := fmt.Sprintf("The titles of %d of %s name no issue.", unnamed, words.Count(len(e.Titles), "pull request"))
	switch {
	case 2*unnamed > len(e.Titles):
		settings = append(settings, Setting{"severity.issue-refs", "off", reason})
	case !isUsual(len(e.Titles)-unnamed, len(e.Titles)):
		settings = append(settings, Setting{"severity.issue-refs", "warning", reason})
	}
	return settings
}

// commonestKey finds the project in references such as PROJ-12, and how many titles have it first.
func commonestKey(titles []string) (key string, uses int) {
	reference := regexp.MustCompile(`\b([A-Z][A-Z0-9]+)-[0-9]+`)
	counts := map[string]int{}
	for _, title := range titles {
		match := reference.FindStringSubmatch(title)
		if match == nil {
			continue
		}
		counts[match[1]]++
		if counts[match[1]] > uses {
			key, uses = match[1], counts[match[1]]
		}
	}
	return key, uses
}

func (e Evidence) blockers(standard []string) []Setting {
	exists := slices.ContainsFunc(e.Labels, func(label string) bool { return strings.EqualFold(label, standard[0]) })
	if !e.AskedGitHub || exists {
		return nil
	}
	urgent := regexp.MustCompile(`(?i)\b(?:p0|blocker|release.blocking|showstopper|critical|urgent)\b`)
	labels := []string{}
	for _, label := range e.Labels {
		if urgent.MatchString(label) {
			labels = append(labels, label)
		}
	}
	if len(labels) == 0 {
		return []Setting{{"blocker_labels", labels, "The repository has no label " + standard[0] + ", nor one that seems to mean the same."}}
	}
	return []Setting{{"blocker_labels", labels, "The repository has no label " + standard[0] + "; these seem to mean the same."}}
}
