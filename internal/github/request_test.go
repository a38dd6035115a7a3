package github_test

import (
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/github"
	"devtool/internal/github/githubtest"
)

func labelled(n int) (issues []githubtest.Issue) {
	for i := range n {
		issues = append(issues, githubtest.Issue{Number: i + 1, Labels: []string{"x"}})
	}
	return issues
}

func TestPagesAreFollowedAcrossARenameAndPullRequestsLeftOut(t *testing.T) {
	data := githubtest.Data{FormerName: "acme/old", Issues: labelled(250), Pulls: []githubtest.Pull{{Number: 900, Labels: []string{"x"}}}}
	server, client := serve(t, data, github.Options{Repository: "acme/old"})
	issues, err := client.OpenWithLabel(t.Context(), "x")
	if err != nil || len(issues) != 250 || len(server.Requests()) != 4 {
		t.Fatalf("got %d issues, %v, by %q", len(issues), err, server.Requests())
	}
}

func TestAShortRateLimitIsWaitedOut(t *testing.T) {
	server, client := serve(t, githubtest.Data{Issues: labelled(1)}, github.Options{})
	var refused atomic.Bool
	server.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		if refused.Swap(true) {
			return false
		}
		w.Header().Set("Retry-After", "1")
		githubtest.Refuse(w, http.StatusTooManyRequests, "slow down")
		return true
	})
	began := time.Now()
	if labels, err := client.Labels(t.Context()); err != nil || len(labels) != 1 || time.Since(began) < time.Second {
		t.Fatalf("got %v, %v after %v", labels, err, time.Since(began))
	}
}

func TestNoBadReplyPassesForAnEmptyOne(t *testing.T) {
	answer := func(status int, body string, headers ...string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			for i := 0; i < len(headers); i += 2 {
				w.Header().Set(headers[i], headers[i+1])
			}
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
		}
	}
	inAnHour := strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10)
	for want, handler := range map[string]http.HandlerFunc{
		"has expired":     answer(401, `{"message": "Bad credentials"}`),
		"token may read":  answer(404, `{"message": "Not Found"}`),
		"not accessible":  answer(403, `{"message": "Resource not accessible by integration"}`),
		"used up (403":    answer(403, `{}`, "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", inAnHour),
		"try again in 2m": answer(429, `{}`, "Retry-After", "120", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", inAnHour),
		"202":             answer(202, "[]"),
		"300":             answer(300, "[]"),
		"500":             answer(500, "<html>"),
		"not the JSON":    answer(200, "<html>Sign in</html>"),
		"asked for":       answer(200, ""),
		"cannot be used":  answer(200, "null"),
		"a reply from":    answer(200, "{}"),
		"unexpected EOF":  answer(200, "[", "Content-Length", "99"),
	} {
		t.Run(want, func(t *testing.T) {
			server, client := serve(t, githubtest.Data{}, github.Options{})
			server.Intercept(func(w http.ResponseWriter, r *http.Request) bool { handler(w, r); return true })
			ctx := t.Context()
			for _, err := range []error{second(client.OpenWithLabel(ctx, "x")), second(client.Checks(ctx, commit(1))), second(client.MergedPulls(ctx, []git.ID{commit(1)}))} {
				if err == nil || !strings.Contains(err.Error()+errs.Hint(err), want) {
					t.Errorf("got %v; hint: %s", err, errs.Hint(err))
				}
			}
		})
	}
}

func TestEachRequestNamesTheProgramAndTheAPIVersion(t *testing.T) {
	for _, e := range converse(t, false) {
		header := e.request.Header
		if header.Get("User-Agent") != "devtool" || header.Get("X-GitHub-Api-Version") != "2022-11-28" {
			t.Errorf("%s was sent with %v", e.request.URL, header)
		}
		if len(e.sent) > 0 && header.Get("Content-Type") != "application/json" {
			t.Errorf("%s has a body of type %q", e.request.URL, header.Get("Content-Type"))
		}
	}
}

func TestASilentServerTimesOut(t *testing.T) {
	server, client := serve(t, githubtest.Data{}, github.Options{Timeout: 50 * time.Millisecond})
	server.Intercept(func(_ http.ResponseWriter, r *http.Request) bool { <-r.Context().Done(); return true })
	if _, err := client.Labels(t.Context()); err == nil || !strings.Contains(err.Error(), "timed out") {
		t.Fatalf("got %v", err)
	}
}

func TestABadLaterPageFailsTheWholeList(t *testing.T) {
	for name, spoil := range map[string]func(http.ResponseWriter, *http.Request){
		"cut off": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, `[{"number": 1`) },
		"a loop": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Link", `<http://`+r.Host+r.URL.RequestURI()+`>; rel="next"`)
			_, _ = io.WriteString(w, "[]")
		},
	} {
		server, client := serve(t, githubtest.Data{Issues: labelled(150)}, github.Options{})
		server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
			later := r.URL.Query().Has("page")
			if later {
				spoil(w, r)
			}
			return later
		})
		if issues, err := client.OpenWithLabel(t.Context(), "x"); err == nil {
			t.Errorf("%s: got %d issues", name, len(issues))
		}
	}
}

func TestARedirectOrLinkToAnotherServerIsNotFollowed(t *testing.T) {
	other := githubtest.New(githubtest.Data{Public: true})
	defer other.Close()
	for _, header := range []string{"Location", "Link"} {
		server, client := serve(t, githubtest.Data{}, github.Options{})
		server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
			if address := other.URL + r.URL.Path; header == "Link" {
				w.Header().Set(header, "<"+address+`>; rel="next"`)
				_, _ = io.WriteString(w, "[]")
			} else {
				http.Redirect(w, r, address, http.StatusMovedPermanently)
			}
			return true
		})
		if _, err := client.Labels(t.Context()); err == nil || len(other.Requests()) > 0 {
			t.Errorf("%s: got %v; the other server saw %q", header, err, other.Requests())
		}
	}
}

func merged(n int) (data githubtest.Data, commits []git.ID) {
	for i := 1; i <= n; i++ {
		commits = append(commits, commit(i))
		data.Pulls = append(data.Pulls, githubtest.Pull{Number: i, Author: "deps[bot]", Commits: []string{string(commit(i))}})
	}
	for i := range 130 {
		data.Pulls[0].Reviews = append(data.Pulls[0].Reviews, githubtest.Review{User: fmt.Sprint("user", i), State: "APPROVED"})
	}
	return data, commits
}

func TestGraphQLAndRESTFindTheSamePullRequests(t *testing.T) {
	data, commits := merged(150)
	server, client := serve(t, data, github.Options{})
	batched, err := client.MergedPulls(t.Context(), commits)
	if err != nil || len(server.Requests()) != 3 {
		t.Fatalf("%v, after %d requests", err, len(server.Requests()))
	}
	if first := batched[commit(1)][0]; len(first.Reviews) != 130 || first.Author != (github.Account{Login: "deps", Bot: true}) {
		t.Errorf("got %d reviews, and the author %v", len(first.Reviews), first.Author)
	}
	data.NoGraphQL = true
	_, client = serve(t, data, github.Options{})
	if single, err := client.MergedPulls(t.Context(), commits); err != nil || !reflect.DeepEqual(single, batched) {
		t.Errorf("they differ; %v", err)
	}
}

func TestABatchThatTimesOutOnTheServerIsMadeSmaller(t *testing.T) {
	data, commits := merged(100)
	server, client := serve(t, data, github.Options{})
	server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		large := r.ContentLength > 5000
		if large {
			githubtest.Refuse(w, http.StatusBadGateway, "")
		}
		return large
	})
	if found, err := client.MergedPulls(t.Context(), commits); err != nil || len(found) != 100 {
		t.Fatalf("got %d, %v", len(found), err)
	}
}

func TestGraphQLErrorsBesideDataAreErrors(t *testing.T) {
	for want, body := range map[string]string{
		"rate limit": `{"errors": [{"type": "RATE_LIMITED", "message": "exceeded"}]}`,
		"forbidden":  `{"data": {"repository": {"c0": {"associatedPullRequests": {"nodes": []}}}}, "errors": [{"message": "forbidden"}]}`,
		"leaves out": `{"data": {"repository": {}}}`,
		"is not in":  `{"data": {"repository": {"c0": null}}}`,
		"incomplete": `{"data": {"repository": {"c0": {"associatedPullRequests": {"nodes": [{"number": 1, "merged": true}]}}}}}`,
	} {
		server, client := serve(t, githubtest.Data{}, github.Options{})
		server.Intercept(func(w http.ResponseWriter, _ *http.Request) bool { _, _ = io.WriteString(w, body); return true })
		if _, err := client.MergedPulls(t.Context(), []git.ID{commit(1)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
