package ci

import (
	"cmp"
	"os"
)

func gitlabJob() Job {
	job := Job{Service: GitLab, Head: commit(os.Getenv("CI_COMMIT_SHA")), DefaultBranch: os.Getenv("CI_DEFAULT_BRANCH")}
	target := os.Getenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME")
	// The target's own commit is told only where the pipeline builds a merged result.
	targetCommit := cmp.Or(os.Getenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"), os.Getenv("CI_MERGE_REQUEST_DIFF_BASE_SHA"))
	switch {
	case target != "" || targetCommit != "":
		job.Event, job.Target, job.TargetCommit = PullRequest, target, commit(targetCommit)
		job.Number, job.Title = number(os.Getenv("CI_MERGE_REQUEST_IID")), os.Getenv("CI_MERGE_REQUEST_TITLE")
		if os.Getenv("CI_MERGE_REQUEST_EVENT_TYPE") == "merge_train" {
			job.Event = MergeQueue // a train may squash or rebase, so the author's commits need not be here
		} else {
			job.Head = cmp.Or(commit(os.Getenv("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA")), job.Head)
		}
	case os.Getenv("CI_EXTERNAL_PULL_REQUEST_IID") != "": // a pull request on GitHub, built by a mirror
		job.Event, job.Number = PullRequest, number(os.Getenv("CI_EXTERNAL_PULL_REQUEST_IID"))
		job.Target = os.Getenv("CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME")
		job.TargetCommit = commit(os.Getenv("CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_SHA"))
	default:
		job.Branch, job.Tag = os.Getenv("CI_COMMIT_BRANCH"), os.Getenv("CI_COMMIT_TAG")
		job.Protected = isOn("CI_COMMIT_REF_PROTECTED")
		// It is all zeros for a new branch, but also for a schedule or a run by hand.
		job.Before = commit(os.Getenv("CI_COMMIT_BEFORE_SHA"))
		if os.Getenv("CI_PIPELINE_SOURCE") == "push" || job.Before != "" {
			job.Event, job.BeforeIsTold = Push, true
		}
	}
	return job
}
