package github

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git/gittest"
)

// No test here makes a request: they only ask where one would go.

func setenv(t *testing.T, entries string) {
	for entry := range strings.FieldsSeq(entries) {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
}

func TestRemoteAddresses(t *testing.T) {
	for address, want := range map[string]string{
		"https://github.com/o/r.git":          "github.com o/r",
		"https://user@GitHub.com/o/r/":        "github.com o/r",
		"git@github.com:o/r.git":              "github.com o/r",
		"git@github.com-work:o/r.js.git":      "github.com o/r.js",
		"ssh://git@ssh.github.com:443/o/r":    "github.com o/r",
		"ssh://git@ghe.example:2222/o/r.git":  "ghe.example o/r",
		"https://ghe.example:8443/o/r.git":    "ghe.example:8443 o/r",
		"https://github.com.evil.example/o/r": "github.com.evil.example o/r",
		"https://example.com/group/sub/r":     "",
		"https://github.com/o/..":             "",
		"/srv/o/r.git":                        "",
		"file:///o/r":                         "",
		`C:\o\r`:                              "",
	} {
		got := ""
		if r, ok := ParseRemote(address); ok {
			got = r.Host + " " + r.String()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}

func FuzzAddresses(f *testing.F) {
	f.Add("git@github.com:o/r.git")
	f.Add("https://github.com/o/r/pull/7/files#x")
	f.Fuzz(func(t *testing.T, address string) {
		remote, isRemote := ParseRemote(address)
		link, isLink := ParseLink(address)
		if isRemote && strings.Count(remote.String(), "/") != 1 || isLink && strings.ContainsAny(link.String(), "?#% ") {
			t.Fatalf("%v or %v would change a request's path", remote, link)
		}
	})
}

func TestATokenGoesOnlyToItsOwnHost(t *testing.T) {
	for _, c := range []struct{ host, env, api, token string }{
		{"github.com", "GITHUB_TOKEN=a", "https://api.github.com/graphql", "a"},
		{"github.com", "GH_ENTERPRISE_TOKEN=a GH_HOST=ghe.example", "https://api.github.com/graphql", ""},
		{"ghe.example", "GITHUB_TOKEN=a GH_TOKEN=a", "https://ghe.example/api/graphql", ""},
		{"ghe.example", "GITHUB_TOKEN=a GH_HOST=ghe.example", "https://ghe.example/api/graphql", ""},
		{"ghe.example", "GH_ENTERPRISE_TOKEN=a", "https://ghe.example/api/graphql", ""},
		{"ghe.example", "GH_ENTERPRISE_TOKEN=a GH_HOST=other.example", "https://ghe.example/api/graphql", ""},
		{"ghe.example", "GH_ENTERPRISE_TOKEN=a GH_HOST=ghe.example", "https://ghe.example/api/graphql", "a"},
		{"known.example", "GH_ENTERPRISE_TOKEN=a", "https://known.example/api/graphql", "kept"},
		{"corp.ghe.com", "GH_TOKEN=a", "https://api.corp.ghe.com/graphql", ""},
		{"corp.ghe.com", "GH_TOKEN=a GH_HOST=corp.ghe.com", "https://api.corp.ghe.com/graphql", "a"},
		{"other.example", "GITHUB_API_URL=https://ghe.example/api/v3 GITHUB_TOKEN=a GH_TOKEN=b", "https://ghe.example/api/graphql", "a"},
		{"github.com", "GITHUB_API_URL=https://api.github.com GITHUB_GRAPHQL_URL=https://other.example/ GH_TOKEN=a", "https://api.github.com/graphql", "a"},
	} {
		t.Run(c.host+" "+c.env, func(t *testing.T) {
			bin := gittest.Isolate(t)
			// Like gh, the stand-in gives the variable's token for any host.
			gh := "#!/bin/sh\necho $GH_ENTERPRISE_TOKEN\n[ \"$3\" != --hostname=known.example ] || echo kept\n"
			if err := os.WriteFile(filepath.Join(bin, "gh"), []byte(gh), 0o755); err != nil {
				t.Fatal(err)
			}
			t.Setenv("PATH", bin)
			setenv(t, c.env)
			e, err := endpointOf(c.host)
			if err != nil {
				t.Fatal(err)
			}
			if token := e.token(t.Context()); e.graphQL.String() != c.api || token != c.token {
				t.Errorf("%q would go to %s", token, e.graphQL)
			}
		})
	}
}

func TestWhichRepositoryIsMeant(t *testing.T) {
	const actions = "GITHUB_REPOSITORY=job/r GITHUB_SERVER_URL=https://github.com"
	for _, c := range []struct{ origin, env, flag, want string }{
		{"git@github.com:o/r", "", "", "github.com o/r"},
		{"git@ghe.example:o/r", "", "a/b", "ghe.example a/b"},
		{"git@github.com:o/r", actions, "", "github.com o/r"},
		{"git@mirror.example:o/r", actions, "", "github.com job/r"},
		{"/srv/r", actions, "", "github.com job/r"},
		{"git@gitlab.com:o/r", "", "", ""},
	} {
		t.Run(c.origin+" "+c.env, func(t *testing.T) {
			repo := gittest.New(t)
			repo.Git("remote", "add", "origin", c.origin)
			setenv(t, c.env)
			r, err := locate(t.Context(), repo.Repo, c.flag)
			if c.want == "" && !errors.Is(err, ErrNoForge) || c.want != "" && r.Host+" "+r.String() != c.want {
				t.Errorf("got %s %s, %v", r.Host, r, err)
			}
		})
	}
}
