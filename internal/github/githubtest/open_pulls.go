package githubtest

import (
	"cmp"
	"net/http"
	"slices"
)

func (p Pull) base() string { return cmp.Or(p.Base, "main") }

func (s *Server) openPulls(base string) []Pull {
	return slices.DeleteFunc(slices.Clone(s.data.Pulls), func(p Pull) bool { return p.Commits != nil || p.base() != base })
}

func (s *Server) listPulls(w http.ResponseWriter, r *http.Request) any {
	return page(s, w, r, s.openPulls(r.URL.Query().Get("base")), pull)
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
