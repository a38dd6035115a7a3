package githubtest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

func (p Pull) base() string { return cmp.Or(p.Base, "main") }

func (s *Server) openPulls(base string) []Pull {
	return slices.DeleteFunc(slices.Clone(s.data.Pulls), func(p Pull) bool { return p.Commits != nil || p.base() != base })
}

func (s *Server) listPulls(w http.ResponseWriter, r *http.Request) any {
	_, branch, byHead := strings.Cut(r.URL.Query().Get("head"), ":")
	if !byHead {
		return page(s, w, r, s.openPulls(r.URL.Query().Get("base")), pull)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return page(s, w, r, slices.DeleteFunc(slices.Concat(s.data.Pulls, s.opened), func(p Pull) bool { return p.HeadRef != branch }), pull)
}

// firstOpened is the number of the first pull request that is opened through the server.
const firstOpened = 1000

func (s *Server) openPull(w http.ResponseWriter, r *http.Request) {
	var asked struct{ Title, Body, Head, Base string }
	err := json.NewDecoder(r.Body).Decode(&asked)
	_, branch, _ := strings.Cut(asked.Head, ":")
	s.mu.Lock()
	defer s.mu.Unlock()
	exists := slices.ContainsFunc(s.opened, func(p Pull) bool { return p.HeadRef == branch })
	if err != nil || asked.Title == "" || asked.Base == "" || exists {
		Refuse(w, http.StatusUnprocessableEntity, "Validation Failed")
		return
	}
	opened := Pull{Number: firstOpened + len(s.opened), Title: asked.Title, Body: asked.Body, HeadRef: branch, Base: asked.Base}
	s.opened = append(s.opened, opened)
	reply(w, http.StatusCreated, pull(opened))
}

func (s *Server) listFiles(w http.ResponseWriter, r *http.Request) any {
	p, ok := s.findPull(r.PathValue("number"))
	if !ok {
		return nil
	}
	return page(s, w, r, p.Files, func(f File) object {
		return object{"filename": f.Path, "status": cmp.Or(f.Status, "modified"), "patch": f.Patch, "sha": p.head()}
	})
}

func (s *Server) listPullCommits(w http.ResponseWriter, r *http.Request) any {
	p, ok := s.findPull(r.PathValue("number"))
	if !ok {
		return nil
	}
	return page(s, w, r, p.Offered, func(id string) object { return object{"sha": id} })
}
