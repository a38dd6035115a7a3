package ci

import (
	"cmp"
	"encoding/json"
	"os"
	"strconv"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/textfile"
)

// githubEvent is what we read of the webhook payload at GITHUB_EVENT_PATH.
type githubEvent struct {
	Before     string `json:"before"`
	Repository struct {
		DefaultBranch string `json:"default_branch"`
	} `json:"repository"`
	PullRequest *struct {
		Number int    `json:"number"`
		Title  string `json:"title"`
		User   struct {
			Login string `json:"login"`
		} `json:"user"`
		Base githubSide `json:"base"`
		Head githubSide `json:"head"`
	} `json:"pull_request"`
	MergeGroup *struct {
		BaseRef string `json:"base_ref"`
		BaseSHA string `json:"base_sha"`
		HeadRef string `json:"head_ref"`
		HeadSHA string `json:"head_sha"`
	} `json:"merge_group"`
}

type githubSide struct {
	Ref string `json:"ref"`
	SHA string `json:"sha"`
}

func githubJob() (Job, error) {
	event, err := readGitHubEvent(os.Getenv("GITHUB_EVENT_PATH"))
	if err != nil {
		return Job{Service: GitHub}, err
	}
	job := Job{Service: GitHub, DefaultBranch: event.Repository.DefaultBranch}
	pull, group := event.PullRequest, event.MergeGroup
	switch {
	case pull != nil: // also of pull_request_target and of reviews, where GITHUB_SHA is not the change
		job.Event, job.Number, job.Title, job.Author = PullRequest, pull.Number, pull.Title, pull.User.Login
		job.Head, job.TargetCommit = commit(pull.Head.SHA), commit(pull.Base.SHA)
		job.Target = cmp.Or(pull.Base.Ref, os.Getenv("GITHUB_BASE_REF"))
	case group != nil:
		job.Event, job.Number = MergeQueue, queuedNumber(group.HeadRef)
		job.Head, job.TargetCommit = commit(group.HeadSHA), commit(group.BaseSHA)
		job.Target = branchOf(group.BaseRef)
	case os.Getenv("GITHUB_BASE_REF") != "": // a container that was not handed the payload
		job.Event, job.Target = PullRequest, os.Getenv("GITHUB_BASE_REF")
	default:
		job.Head = commit(os.Getenv("GITHUB_SHA"))
		job.Branch, job.Tag = branchOf(os.Getenv("GITHUB_REF")), Tag()
		job.Protected = isOn("GITHUB_REF_PROTECTED")
		if os.Getenv("GITHUB_EVENT_NAME") == "push" {
			job.Event, job.Before, job.BeforeIsTold = Push, commit(event.Before), event.Before != ""
		}
	}
	return job, nil
}

func readGitHubEvent(path string) (event githubEvent, err error) {
	if path == "" {
		return event, nil
	}
	data, err := os.ReadFile(path)
	if err == nil {
		text, _ := textfile.Decode(data)
		err = json.Unmarshal(text, &event)
	}
	if err != nil {
		return event, errs.Errorf("cannot read the event that GITHUB_EVENT_PATH names: %w", err).
			WithHint("in a container, mount that file or unset the variable")
	}
	return event, nil
}

// queuedNumber finds the pull request in "refs/heads/gh-readonly-queue/main/pr-12-SHA", or gives 0.
func queuedNumber(ref string) int {
	entry, ok := strings.CutPrefix(ref[strings.LastIndex(ref, "/")+1:], "pr-")
	if !ok {
		return 0
	}
	digits, _, _ := strings.Cut(entry, "-")
	return number(digits)
}

// number is 0 for what is not one.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
