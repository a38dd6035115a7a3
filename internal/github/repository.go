// Package github is the only code that knows GitHub and GitHub Enterprise
// Server. Which host is asked follows from git's remotes and the environment,
// never from a file in the repository, and a token goes only to its own host.
package github

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

const dotCom = "github.com"

// Repository names a repository on a host.
type Repository struct {
	Host        string // lower case, with a port where the web address has one
	Owner, Name string
	Remote      string // the git remote that it was found from, if any
}

// String gives "owner/name".
func (r Repository) String() string { return r.Owner + "/" + r.Name }

// Is reports whether both name the same repository.
func (r Repository) Is(other Repository) bool {
	return r.Host == other.Host && strings.EqualFold(r.String(), other.String())
}

// ParseRemote reads a git address: https, ssh, or scp style.
func ParseRemote(address string) (Repository, bool) {
	if !strings.Contains(address, "://") {
		host, path, ok := strings.Cut(address, ":")
		if !ok || len(host) < 2 || strings.Contains(host, "/") { // a folder, perhaps after a drive letter
			return Repository{}, false
		}
		address = "ssh://" + host + "/" + strings.TrimPrefix(path, "/")
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme == "file" || u.Hostname() == "" {
		return Repository{}, false
	}
	return parseName(webHost(u), strings.TrimSuffix(strings.Trim(u.Path, "/"), ".git"))
}

// Link is the web address of an issue or a pull request.
type Link struct {
	Repository
	Number int
	Pull   bool
}

// ParseLink reads an address such as https://github.com/o/r/pull/7/files.
func ParseLink(address string) (Link, bool) {
	u, err := url.Parse(address)
	if err != nil || !isWeb(u) {
		return Link{}, false
	}
	parts := strings.Split(strings.Trim(u.Path, "/"), "/")
	if len(parts) < 4 || parts[2] != "issues" && parts[2] != "pull" {
		return Link{}, false
	}
	repository, ok := parseName(webHost(u), parts[0]+"/"+parts[1])
	number, err := strconv.Atoi(parts[3])
	return Link{repository, number, parts[2] == "pull"}, ok && err == nil && number > 0
}

func parseName(host, name string) (Repository, bool) {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
	valid := func(part string) bool { return strings.Trim(part, ".") != "" && strings.Trim(part, allowed) == "" }
	owner, name, _ := strings.Cut(name, "/")
	return Repository{Host: host, Owner: owner, Name: name}, valid(owner) && valid(name)
}

func isWeb(u *url.URL) bool { return u.Scheme == "https" || u.Scheme == "http" }

// webHost is the host whose pages and API go with an address.
func webHost(u *url.URL) string {
	name := strings.ToLower(u.Hostname())
	web := isWeb(u)
	// "github.com-work" is the customary alias in ~/.ssh/config for a second account.
	alias, aliased := strings.CutPrefix(name, dotCom+"-")
	switch {
	case slices.Contains([]string{dotCom, "www." + dotCom, "ssh." + dotCom, "api." + dotCom}, name),
		!web && aliased && !strings.Contains(alias, "."):
		return dotCom
	case isTenant(name):
		return strings.TrimPrefix(name, "api.")
	case web && u.Port() != "443":
		return strings.ToLower(u.Host)
	}
	return name
}

// isTenant recognises Enterprise Cloud with data residency.
func isTenant(host string) bool { return strings.HasSuffix(host, ".ghe.com") }

// isOtherForge recognises the public hosts that are certainly not GitHub.
func isOtherForge(host string) bool {
	return slices.Contains([]string{"gitlab.com", "bitbucket.org", "codeberg.org", "git.sr.ht", "gitea.com", "gitee.com"}, host)
}
