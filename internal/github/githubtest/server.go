// Package githubtest is a stand-in for GitHub on a loopback port. The tests of
// package github check its replies against GitHub's published descriptions.
package githubtest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
)

// The repository that a server holds, and the token that it accepts.
const (
	Repository = "acme/app"
	Token      = "loopback"
)

// Data is what the server knows. Its JSON form suits test scripts.
type Data struct {
	Labels     []string // besides those on Issues
	Milestones []string // likewise
	Issues     []Issue
	Pulls      []Pull
	Checks     []Check
	Statuses   []Status
	Readers    []string // accounts that cannot push; all others can
	Unpushed   []string // commits that it lacks; it has all others

	Public        bool   // answers without a token
	FormerName    string // "owner/name" that redirects to Repository
	IgnoreFilters bool   // lists every issue, whatever was asked
	NoGraphQL     bool
	PageSize      int // at most; 100 by default
}

// Issue is open unless Closed.
type Issue struct {
	Number      int
	Title, Body string
	Labels      []string
	Milestone   string
	Closed      bool
}

// Pull is a pull request. It is merged when it has Commits.
type Pull struct {
	Number      int
	Title, Body string
	Labels      []string
	Author      string // a name that ends in [bot] is a bot's
	HeadRef     string
	Head        string
	Fork        string   // "owner/name" of the head's repository, if it is another
	Commits     []string // as they landed, the merge commit last
	Reviews     []Review

	Base    string   // the branch to merge into; main by default
	Files   []File   // its diff
	Offered []string // the commits of its branch
}

// File is one file of a pull request's diff. It is modified unless it has another Status.
type File struct{ Path, Status, Patch string }

// Review is by a deleted account when it has no User, and of the head when it has no Commit.
type Review struct{ User, State, Commit string }

// Check is a check run on every commit. It is in progress until it has a Conclusion.
type Check struct {
	Name, Conclusion string
	Run              int // the Actions run that it is a job of
	Workflow         int // that run's; 0 if the token may not see it
}

// Status is a commit status on every commit.
type Status struct{ Context, State string }

// Server serves Data at its root, and below /api as Enterprise Server does.
type Server struct {
	*httptest.Server
	data    Data
	pullsOf map[string][]Pull // by commit

	mu        sync.Mutex
	requests  []string
	opened    []Pull
	intercept func(http.ResponseWriter, *http.Request) bool
}

// New starts a server. Close it afterwards.
func New(data Data) *Server {
	s := &Server{data: data, pullsOf: map[string][]Pull{}}
	for _, p := range data.Pulls {
		for _, commit := range p.Commits {
			s.pullsOf[commit] = append(s.pullsOf[commit], p)
		}
	}
	routes := s.routes()
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r.Method+" "+r.URL.RequestURI())
		intercept := s.intercept
		s.mu.Unlock()
		if intercept == nil || !intercept(w, r) {
			s.serve(routes, w, r)
		}
	}))
	s.Start() // only now, as handlers read s.Server
	return s
}

// Env points devtool at the server, as NAME=value entries.
func (s *Server) Env() []string {
	return []string{"GITHUB_API_URL=" + s.URL, "GITHUB_REPOSITORY=" + Repository, "GITHUB_TOKEN=" + Token}
}

// Requests lists what was asked so far, as "GET /path?query".
func (s *Server) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Intercept shows each request to answer first, which reports whether it replied.
func (s *Server) Intercept(answer func(http.ResponseWriter, *http.Request) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = answer
}

// byID is how GitHub addresses a repository in links and redirects.
const byID = "/repositories/1/"

func (s *Server) serve(routes http.Handler, w http.ResponseWriter, r *http.Request) {
	path := strings.TrimPrefix(strings.TrimPrefix(r.URL.Path, "/api/v3"), "/api")
	rest, moved := strings.CutPrefix(path, "/repos/"+s.data.FormerName+"/")
	switch given := r.Header.Get("Authorization"); {
	case given != "" && given != "Bearer "+Token:
		Refuse(w, http.StatusUnauthorized, "Bad credentials")
	case given == "" && !s.data.Public:
		Refuse(w, http.StatusNotFound, "Not Found")
	case moved:
		w.Header().Set("Location", s.URL+byID+rest+"?"+r.URL.RawQuery)
		Refuse(w, http.StatusMovedPermanently, "Moved Permanently")
	default:
		r.URL.Path = strings.Replace(path, "/repos/"+Repository+"/", byID, 1)
		routes.ServeHTTP(w, r)
	}
}

func (s *Server) pageSize(asked int) int { return min(asked, cmp.Or(s.data.PageSize, 100)) }

// Refuse answers with an error in GitHub's form.
func Refuse(w http.ResponseWriter, status int, message string) {
	reply(w, status, object{"message": message})
}

type object = map[string]any

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have left
}
