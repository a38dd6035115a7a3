package ci

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git/gittest"
)

const zeros = "0000000000000000000000000000000000000000"

func setJob(t *testing.T, variables, payload string) {
	t.Helper()
	gittest.Isolate(t)
	for _, entry := range strings.Fields(variables) {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	if payload != "" {
		path := filepath.Join(t.TempDir(), "event.json")
		if err := os.WriteFile(path, []byte(payload), 0o600); err != nil {
			t.Fatal(err)
		}
		t.Setenv("GITHUB_EVENT_PATH", path)
	}
}

func TestCurrentReadsEachService(t *testing.T) {
	const (
		actions = "GITHUB_ACTIONS=true GITHUB_SHA=built "
		gitlab  = "GITLAB_CI=true CI_COMMIT_SHA=built "
		request = gitlab + "CI_MERGE_REQUEST_IID=7 CI_MERGE_REQUEST_TITLE=Fix CI_MERGE_REQUEST_TARGET_BRANCH_NAME=main " +
			"CI_MERGE_REQUEST_DIFF_BASE_SHA=fork CI_COMMIT_BEFORE_SHA=" + zeros + " "
		merged = request + "CI_MERGE_REQUEST_TARGET_BRANCH_SHA=tip CI_MERGE_REQUEST_SOURCE_BRANCH_SHA=own "
		azure  = "TF_BUILD=True BUILD_SOURCEVERSION=built "
	)
	for _, c := range []struct {
		name, variables, payload string
		want                     Job
	}{
		{"no CI", "CI=false", "", Job{}},
		{"an unknown service", "CI=true CIRCLE_TAG=v1", "", Job{Service: Other, Tag: "v1"}},
		{
			"a pull request, whose before is not a push's", actions + "GITHUB_EVENT_NAME=pull_request",
			`{"before":"old","pull_request":{"number":7,"title":"Fix","base":{"ref":"main","sha":"tip"},"head":{"sha":"own"}}}`,
			Job{Service: GitHub, Event: PullRequest, Head: "own", Number: 7, Title: "Fix", Target: "main", TargetCommit: "tip"},
		},
		{"a pull request with no payload", actions + "GITHUB_BASE_REF=main", "", Job{Service: GitHub, Event: PullRequest, Target: "main"}},
		{
			"a merge queue", actions,
			`{"merge_group":{"base_ref":"refs/heads/a/b","base_sha":"tip","head_sha":"own","head_ref":"refs/heads/gh-readonly-queue/a/b/pr-7-tip"}}`,
			Job{Service: GitHub, Event: MergeQueue, Head: "own", Number: 7, Target: "a/b", TargetCommit: "tip"},
		},
		{
			"a new branch", actions + "GITHUB_EVENT_NAME=push GITHUB_REF=refs/heads/a/b",
			`{"before":"` + zeros + `","repository":{"default_branch":"trunk"}}`,
			Job{Service: GitHub, Event: Push, Head: "built", Branch: "a/b", DefaultBranch: "trunk", BeforeIsTold: true},
		},
		{"a release", actions + "GITHUB_EVENT_NAME=release GITHUB_REF=refs/tags/a/v1", "{}", Job{Service: GitHub, Head: "built", Tag: "a/v1"}},
		{
			"a detached merge request", request, "",
			Job{Service: GitLab, Event: PullRequest, Head: "built", Number: 7, Title: "Fix", Target: "main", TargetCommit: "fork"},
		},
		{
			"a merged result", merged, "",
			Job{Service: GitLab, Event: PullRequest, Head: "own", Number: 7, Title: "Fix", Target: "main", TargetCommit: "tip"},
		},
		{
			"a merge train", merged + "CI_MERGE_REQUEST_EVENT_TYPE=merge_train", "",
			Job{Service: GitLab, Event: MergeQueue, Head: "built", Number: 7, Title: "Fix", Target: "main", TargetCommit: "tip"},
		},
		{
			"a push to GitLab", gitlab + "CI_PIPELINE_SOURCE=push CI_COMMIT_BRANCH=main CI_COMMIT_BEFORE_SHA=old", "",
			Job{Service: GitLab, Event: Push, Head: "built", Branch: "main", Before: "old", BeforeIsTold: true},
		},
		{"a schedule", gitlab + "CI_PIPELINE_SOURCE=schedule CI_COMMIT_BEFORE_SHA=" + zeros, "", Job{Service: GitLab, Head: "built"}},
		{
			"Azure Repos", azure + "SYSTEM_PULLREQUEST_TARGETBRANCH=refs/heads/main SYSTEM_PULLREQUEST_PULLREQUESTID=7", "",
			Job{Service: Azure, Event: PullRequest, Head: "built", Number: 7, Target: "main"},
		},
		{
			"Azure on GitHub", azure + "SYSTEM_PULLREQUEST_TARGETBRANCH=main SYSTEM_PULLREQUEST_PULLREQUESTID=9001 " +
				"SYSTEM_PULLREQUEST_PULLREQUESTNUMBER=7 SYSTEM_PULLREQUEST_SOURCECOMMITID=own", "",
			Job{Service: Azure, Event: PullRequest, Head: "own", Number: 7, Target: "main"},
		},
		{
			"a tag on Azure", azure + "BUILD_REASON=IndividualCI BUILD_SOURCEBRANCH=refs/tags/a/v1", "",
			Job{Service: Azure, Event: Push, Head: "built", Tag: "a/v1"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			setJob(t, c.variables, c.payload)
			if got, err := Current(); err != nil || got != c.want {
				t.Errorf("got %+v, %v\nwant %+v", got, err, c.want)
			}
		})
	}
}

func TestADamagedEventIsAnError(t *testing.T) {
	setJob(t, "GITHUB_ACTIONS=true", `{"pull_request":`)
	if _, err := Current(); err == nil {
		t.Fatal("no error")
	}
}
