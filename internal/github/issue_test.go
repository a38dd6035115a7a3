package github_test

import (
	"errors"
	"strings"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/internal/github"
	"devtool/internal/github/githubtest"
)

// serve starts a server and a client of it.
func serve(t *testing.T, data githubtest.Data, options github.Options) (*githubtest.Server, *github.Client) {
	t.Helper()
	repo, server := gittest.New(t), githubtest.New(data)
	t.Cleanup(server.Close)
	for _, entry := range server.Env() {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	client, err := github.Open(t.Context(), repo.Repo, options)
	if err != nil {
		t.Fatal(err)
	}
	return server, client
}

func TestLookingUpIssuesAndPullRequests(t *testing.T) {
	_, client := serve(t, githubtest.Data{
		Issues: []githubtest.Issue{{Number: 1, Title: "Crash", Body: "on start"}},
		Pulls:  []githubtest.Pull{{Number: 2, HeadRef: "fix"}, {Number: 3, Fork: "other/app"}},
	}, github.Options{})
	if issue, err := client.Issue(t.Context(), 1); err != nil || issue.Title != "Crash" || issue.Body != "on start" || issue.Pull {
		t.Errorf("got %+v, %v", issue, err)
	}
	if issue, err := client.Issue(t.Context(), 2); err != nil || !issue.Pull {
		t.Errorf("got %+v, %v", issue, err)
	}
	if pull, err := client.PullRequest(t.Context(), 2); err != nil || pull.Fork || pull.HeadRef != "fix" {
		t.Errorf("got %+v, %v", pull, err)
	}
	if pull, err := client.PullRequest(t.Context(), 3); err != nil || !pull.Fork || pull.HeadRepo != "other/app" {
		t.Errorf("got %+v, %v", pull, err)
	}
	if _, err := client.Issue(t.Context(), 9); !errors.Is(err, github.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}
