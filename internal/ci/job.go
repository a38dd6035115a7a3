// Package ci reads what a continuous-integration service says about the job that
// we run in, and finds in the clone the commits that the job is about.
package ci

import (
	"os"
	"strings"

	"devtool/internal/git"
)

// Service is a CI service, by the name that its users know.
type Service string

// The services. The zero Service is no CI at all.
const (
	GitHub Service = "GitHub Actions"
	GitLab Service = "GitLab CI"
	Azure  Service = "Azure Pipelines"
	Other  Service = "CI" // one whose variables we do not know
)

// Event is what started a job.
type Event int

// The events. A schedule or a run by hand is NoChange.
const (
	NoChange Event = iota
	PullRequest
	MergeQueue
	Push
)

// Job is what the service says. What it does not say is left zero.
type Job struct {
	Service Service
	Event   Event
	// Head is the newest commit of the change. For a pull request it is the
	// author's, and not the merge that the service makes up to test it.
	Head          git.ID
	Branch, Tag   string // the one that is built, outside a pull request
	DefaultBranch string
	Protected     bool // Branch is one that changes are merged into

	// Before is where the branch stood before a push. It is "" for a new branch,
	// and after a force push it may be in no clone.
	Before git.ID
	// BeforeIsTold is false where the service never gives Before.
	BeforeIsTold bool

	Number int // of the pull request
	Title  string
	Author string // its account; a GitHub app's ends in "[bot]"
	// Target is the branch to merge into, and TargetCommit a commit of it, not always the newest.
	Target       string
	TargetCommit git.ID
}

// Current describes this process's job. Outside CI it is the zero Job.
func Current() (Job, error) {
	switch {
	case isOn("GITHUB_ACTIONS"):
		return githubJob()
	case isOn("GITLAB_CI"):
		return gitlabJob(), nil
	case isOn("TF_BUILD"):
		return azureJob(), nil
	case isOn("CI"), isOn("JENKINS_URL"), isOn("TEAMCITY_VERSION"):
		return Job{Service: Other, Tag: Tag()}, nil
	}
	return Job{}, nil
}

// Tag is the tag that started this job, or "". It knows more services than
// Current, and works in a container that was handed only the one variable.
func Tag() string {
	for _, name := range []string{"GITHUB_REF", "BUILD_SOURCEBRANCH"} {
		if tag, ok := strings.CutPrefix(os.Getenv(name), "refs/tags/"); ok {
			return tag
		}
	}
	onlyNameIsKnown := os.Getenv("GITHUB_REF") == "" && os.Getenv("GITHUB_REF_NAME") != ""
	if onlyNameIsKnown && os.Getenv("GITHUB_REF_TYPE") != "branch" {
		return os.Getenv("GITHUB_REF_NAME")
	}
	for _, name := range []string{"CI_COMMIT_TAG", "CIRCLE_TAG", "BUILDKITE_TAG", "BITBUCKET_TAG", "TAG_NAME"} {
		if tag := os.Getenv(name); tag != "" {
			return tag
		}
	}
	return ""
}

func isOn(variable string) bool {
	value := strings.ToLower(os.Getenv(variable))
	return value != "" && value != "false" && value != "0"
}

// commit reads an id, of which all zeros stand for none.
func commit(text string) git.ID {
	if git.ID(text).Missing() {
		return ""
	}
	return git.ID(text)
}

// branchOf is the branch that a full ref names, or "".
func branchOf(ref string) string {
	if branch, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
		return branch
	}
	return ""
}
