package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for path, answer := range map[string]func(http.ResponseWriter, *http.Request) any{
		"labels":                           s.listLabels,
		"milestones":                       s.listMilestones,
		"issues":                           s.listIssues,
		"issues/{number}":                  s.getIssue,
		"pulls":                            s.listPulls,
		"pulls/{number}/files":             s.listFiles,
		"pulls/{number}/commits":           s.listPullCommits,
		"pulls/{number}":                   s.getPull,
		"pulls/{number}/reviews":           s.listReviews,
		"commits/{sha}/pulls":              s.listCommitPulls,
		"commits/{sha}/check-runs":         s.listChecks,
		"commits/{sha}/status":             s.combinedStatus,
		"collaborators/{login}/permission": s.getPermission,
		"actions/runs/{id}":                s.getRun,
	} {
		mux.HandleFunc("GET "+byID+path, func(w http.ResponseWriter, r *http.Request) {
			if sha := r.PathValue("sha"); slices.Contains(s.data.Unpushed, sha) {
				Refuse(w, http.StatusUnprocessableEntity, "No commit found for SHA: "+sha)
			} else if body := answer(w, r); body != nil {
				reply(w, http.StatusOK, body)
			} else {
				Refuse(w, http.StatusNotFound, "Not Found")
			}
		})
	}
	mux.HandleFunc("POST "+byID+"pulls", s.openPull)
	if !s.data.NoGraphQL {
		mux.HandleFunc("POST /graphql", s.graphQL)
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { Refuse(w, http.StatusNotFound, "Not Found") })
	return mux
}

// page renders the items that the request asks for, and links to the next.
func page[T any](s *Server, w http.ResponseWriter, r *http.Request, items []T, render func(T) object) []object {
	query := r.URL.Query()
	asked, _ := strconv.Atoi(query.Get("per_page"))
	number, _ := strconv.Atoi(query.Get("page"))
	size, number := s.pageSize(cmp.Or(asked, 30)), max(number, 1)
	if number*size < len(items) {
		query.Set("page", strconv.Itoa(number+1))
		w.Header().Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, s.URL, r.URL.Path, query.Encode()))
	}
	return each(items[min((number-1)*size, len(items)):min(number*size, len(items))], render)
}

func each[T any](items []T, render func(T) object) []object {
	rendered := make([]object, len(items))
	for i, item := range items {
		rendered[i] = render(item)
	}
	return rendered
}

func (s *Server) listLabels(w http.ResponseWriter, r *http.Request) any {
	names := slices.Clone(s.data.Labels)
	for _, issue := range s.data.Issues {
		names = append(names, issue.Labels...)
	}
	slices.Sort(names)
	return page(s, w, r, slices.Compact(names), label)
}

// milestones are numbered from 1 in this order.
func (s *Server) milestones() []string {
	titles := slices.Clone(s.data.Milestones)
	for _, issue := range s.data.Issues {
		if issue.Milestone != "" && !slices.Contains(titles, issue.Milestone) {
			titles = append(titles, issue.Milestone)
		}
	}
	return titles
}

func (s *Server) listMilestones(w http.ResponseWriter, r *http.Request) any {
	return page(s, w, r, s.milestones(), s.milestone)
}

// issues include the pull requests, as GitHub's do.
func (s *Server) issues() []Issue {
	all := slices.Clone(s.data.Issues)
	for _, p := range s.data.Pulls {
		all = append(all, Issue{Number: p.Number, Title: p.Title, Body: p.Body, Labels: p.Labels, Closed: p.Commits != nil})
	}
	return all
}

func (s *Server) listIssues(w http.ResponseWriter, r *http.Request) any {
	query, milestones := r.URL.Query(), s.milestones()
	return page(s, w, r, slices.DeleteFunc(s.issues(), func(issue Issue) bool {
		wanted := !issue.Closed
		for name := range strings.FieldsFuncSeq(query.Get("labels"), func(r rune) bool { return r == ',' }) {
			wanted = wanted && slices.ContainsFunc(issue.Labels, func(label string) bool { return strings.EqualFold(label, name) })
		}
		if query.Has("milestone") {
			wanted = wanted && query.Get("milestone") == strconv.Itoa(slices.Index(milestones, issue.Milestone)+1)
		}
		return !wanted && !s.data.IgnoreFilters
	}), s.issue)
}

func (s *Server) getIssue(_ http.ResponseWriter, r *http.Request) any {
	for _, issue := range s.issues() {
		if strconv.Itoa(issue.Number) == r.PathValue("number") {
			return s.issue(issue)
		}
	}
	return nil
}

func (s *Server) findPull(number string) (Pull, bool) {
	for _, p := range s.data.Pulls {
		if strconv.Itoa(p.Number) == number {
			return p, true
		}
	}
	return Pull{}, false
}

func (s *Server) getPull(_ http.ResponseWriter, r *http.Request) any {
	if p, ok := s.findPull(r.PathValue("number")); ok {
		return pull(p)
	}
	return nil
}

func (s *Server) listReviews(w http.ResponseWriter, r *http.Request) any {
	if p, ok := s.findPull(r.PathValue("number")); ok {
		return page(s, w, r, p.Reviews, p.review)
	}
	return nil
}

func (s *Server) listCommitPulls(w http.ResponseWriter, r *http.Request) any {
	return page(s, w, r, s.pullsOf[r.PathValue("sha")], pull)
}

func (s *Server) listChecks(w http.ResponseWriter, r *http.Request) any {
	return object{"total_count": len(s.data.Checks), "check_runs": page(s, w, r, s.data.Checks, check)}
}

func (s *Server) getRun(_ http.ResponseWriter, r *http.Request) any {
	for _, c := range s.data.Checks {
		if c.Workflow != 0 && strconv.Itoa(c.Run) == r.PathValue("id") {
			return object{"id": c.Run, "workflow_id": c.Workflow}
		}
	}
	return nil
}

func (s *Server) combinedStatus(w http.ResponseWriter, r *http.Request) any {
	state := "pending" // also when there are none
	for i, status := range s.data.Statuses {
		if i == 0 || state == "success" {
			state = status.State
		}
	}
	statuses := page(s, w, r, s.data.Statuses, status)
	return object{"state": state, "sha": r.PathValue("sha"), "total_count": len(s.data.Statuses), "statuses": statuses}
}

func (s *Server) getPermission(_ http.ResponseWriter, r *http.Request) any {
	if slices.Contains(s.data.Readers, r.PathValue("login")) {
		return object{"permission": "read", "role_name": "read"}
	}
	return object{"permission": "write", "role_name": "write"}
}
