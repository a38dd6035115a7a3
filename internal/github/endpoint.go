package github

import (
	"net"
	"net/url"
	"os"
	"strings"

	"devtool/internal/errs"
)

// endpoint is where the APIs are.
type endpoint struct {
	rest, graphQL *url.URL
	explicit      bool // named by GITHUB_API_URL
}

func endpointOf(host string) (endpoint, error) {
	e := endpoint{rest: apiOf(host)}
	if value := os.Getenv("GITHUB_API_URL"); value != "" {
		u, err := url.Parse(strings.TrimRight(value, "/") + "/")
		if err != nil || u.Host == "" || !isWeb(u) {
			return e, errs.Errorf("GITHUB_API_URL is not a web address").WithHint("write it as https://HOST/api/v3")
		}
		e.rest, e.explicit = u, true
	}
	e.graphQL = e.rest.JoinPath("graphql")
	if strings.HasSuffix(e.rest.Path, "/api/v3/") {
		e.graphQL = e.rest.JoinPath("../graphql")
	}
	if u, err := url.Parse(os.Getenv("GITHUB_GRAPHQL_URL")); err == nil && sameOrigin(u, e.rest) {
		e.graphQL = u
	}
	return e, nil
}

func sameOrigin(a, b *url.URL) bool { return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host) }

// apiOf is the root of a host's REST API.
func apiOf(host string) *url.URL {
	if host == dotCom || isTenant(host) {
		return &url.URL{Scheme: "https", Host: "api." + host, Path: "/"}
	}
	api := &url.URL{Scheme: "https", Host: host, Path: "/api/v3/"}
	if net.ParseIP(api.Hostname()).IsLoopback() { // nowhere else does a token travel in the clear unasked
		api.Scheme = "http"
	}
	return api
}
