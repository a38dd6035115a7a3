package ci

import (
	"cmp"
	"os"
	"strings"
)

// azureJob has no title, no default branch and no Before: Azure Pipelines tells none of them.
func azureJob() Job {
	job := Job{Service: Azure, Head: commit(os.Getenv("BUILD_SOURCEVERSION"))}
	// Azure Repos gives a full ref, and GitHub a branch's name.
	if target := os.Getenv("SYSTEM_PULLREQUEST_TARGETBRANCH"); target != "" {
		job.Event, job.Target = PullRequest, strings.TrimPrefix(target, "refs/heads/")
		job.Head = cmp.Or(commit(os.Getenv("SYSTEM_PULLREQUEST_SOURCECOMMITID")), job.Head)
		// For a pull request on GitHub the id is internal, and the number is the one that people see.
		job.Number = number(cmp.Or(os.Getenv("SYSTEM_PULLREQUEST_PULLREQUESTNUMBER"), os.Getenv("SYSTEM_PULLREQUEST_PULLREQUESTID")))
		return job
	}
	job.Branch, job.Tag = branchOf(os.Getenv("BUILD_SOURCEBRANCH")), Tag()
	if reason := os.Getenv("BUILD_REASON"); reason == "IndividualCI" || reason == "BatchedCI" {
		job.Event = Push
	}
	return job
}
