package github

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"devtool/internal/run"
	"devtool/internal/trace"
)

// ghTimeout allows for a keychain that is slow to unlock.
const ghTimeout = 10 * time.Second

var (
	cloudVariables      = []string{"GH_TOKEN", "GITHUB_TOKEN"}
	enterpriseVariables = []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
)

// tokenVariables are the variables whose token belongs to the endpoint. A
// remote alone proves nothing: anyone can hand out a repository to clone.
func (e endpoint) tokenVariables() []string {
	host, named := webHost(e.rest), hostOf(os.Getenv("GH_HOST"))
	switch {
	case host == dotCom, isTenant(host) && (e.explicit || named == host):
		return cloudVariables
	case !e.explicit && named == host:
		return enterpriseVariables
	case !e.explicit:
		return nil
	}
	// A job's own token, before one that it may hold for github.com.
	own := []string{"GITHUB_TOKEN", "GH_TOKEN"}
	if named == "" || named == host {
		return slices.Concat(enterpriseVariables, own)
	}
	return own
}

// token finds the endpoint's token in the environment, else in gh's keeping.
// It gives "" when there is none.
func (e endpoint) token(ctx context.Context) string {
	for _, name := range e.tokenVariables() {
		if token := strings.TrimSpace(os.Getenv(name)); token != "" {
			trace.Printf("github: the token is %s", name)
			return token
		}
	}
	ctx, cancel := context.WithTimeout(ctx, ghTimeout)
	defer cancel()
	out, err := run.Cmd{
		Name: "gh", Args: []string{"auth", "token", "--hostname=" + webHost(e.rest)},
		Unset: slices.Concat(cloudVariables, enterpriseVariables), // gh would hand these to any host
	}.Output(ctx)
	if err != nil {
		trace.Printf("github: no token from gh: %v", err)
		return ""
	}
	return strings.TrimSpace(string(out))
}

// tokenHint says how to give the endpoint a token.
func (e endpoint) tokenHint() string {
	switch host := webHost(e.rest); {
	case host == dotCom || e.explicit:
		return "set GITHUB_TOKEN, or run `gh auth login`"
	case isTenant(host):
		return "set GH_HOST=" + host + " and GH_TOKEN, or run `gh auth login --hostname " + host + "`"
	default:
		return "set GH_HOST=" + host + " and GH_ENTERPRISE_TOKEN, or run `gh auth login --hostname " + host + "`"
	}
}
