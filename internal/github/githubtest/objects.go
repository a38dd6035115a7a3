package githubtest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The objects hold the fields that a client has a use for, not all of GitHub's.

const (
	site   = "https://github.invalid/"
	moment = "2026-01-02T03:04:05Z"
)

// orNull gives JSON's null in place of an empty string.
func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func state(closed bool) string {
	if closed {
		return "closed"
	}
	return "open"
}

func label(name string) object { return object{"name": name} }

func user(login string) object {
	switch {
	case login == "":
		return nil
	case strings.HasSuffix(login, "[bot]"):
		return object{"login": login, "type": "Bot"}
	}
	return object{"login": login, "type": "User"}
}

func (s *Server) milestone(title string) object {
	if title == "" {
		return nil
	}
	return object{"number": slices.Index(s.milestones(), title) + 1, "title": title, "state": "open"}
}

func (s *Server) issue(i Issue) object {
	o := object{
		"number": i.Number, "title": i.Title, "body": orNull(i.Body), "state": state(i.Closed),
		"html_url": fmt.Sprint(site, Repository, "/issues/", i.Number),
		"labels":   each(i.Labels, label), "milestone": s.milestone(i.Milestone),
	}
	if _, ok := s.findPull(strconv.Itoa(i.Number)); ok {
		o["pull_request"] = object{"html_url": fmt.Sprint(site, Repository, "/pull/", i.Number)}
	}
	return o
}

func (p Pull) head() string { return cmp.Or(p.Head, fmt.Sprintf("%040x", p.Number)) }

func (p Pull) mergeCommit() string {
	if len(p.Commits) == 0 {
		return ""
	}
	return p.Commits[len(p.Commits)-1]
}

func pull(p Pull) object {
	branch := func(repository, ref string) object {
		return object{"ref": ref, "sha": p.head(), "repo": object{"full_name": repository, "clone_url": site + repository + ".git"}}
	}
	o := object{
		"number": p.Number, "title": p.Title, "body": orNull(p.Body), "state": state(p.Commits != nil),
		"html_url": fmt.Sprint(site, Repository, "/pull/", p.Number), "user": user(cmp.Or(p.Author, "ghost")),
		"head": branch(cmp.Or(p.Fork, Repository), cmp.Or(p.HeadRef, "topic")), "base": branch(Repository, p.base()),
		"merged_at": nil,
	}
	if p.Commits != nil {
		o["merged_at"], o["merge_commit_sha"] = moment, p.mergeCommit()
	}
	return o
}

func (p Pull) review(r Review) object {
	return object{"user": user(r.User), "state": r.State, "commit_id": cmp.Or(r.Commit, p.head())}
}

func check(c Check) object {
	progress := "completed"
	if c.Conclusion == "" {
		progress = "in_progress"
	}
	address := fmt.Sprint(site, Repository, "/actions/runs/", c.Run, "/job/1")
	return object{"name": c.Name, "status": progress, "conclusion": orNull(c.Conclusion), "html_url": address, "details_url": address}
}

func status(s Status) object {
	return object{"context": s.Context, "state": s.State, "target_url": nil}
}
