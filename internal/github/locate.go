package github

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// ErrNoForge means that neither a remote nor the environment names a repository on GitHub.
var ErrNoForge = errors.New("no remote is on GitHub")

// locate decides which repository to ask about. name is "OWNER/NAME" or "".
func locate(ctx context.Context, repo *git.Repo, name string) (Repository, error) {
	found, err := fromRemotes(ctx, repo)
	if err != nil {
		return found, err
	}
	if name == "" {
		// A job may check out another repository of its own server.
		server := hostOf(os.Getenv("GITHUB_SERVER_URL"))
		name = os.Getenv("GITHUB_REPOSITORY")
		jobIsElsewhere := name != "" && server != "" && server != found.Host
		if found.Host != "" && !jobIsElsewhere {
			return found, nil
		}
		found.Host = server
	}
	if name == "" {
		return Repository{}, errs.Errorf("%w", ErrNoForge)
	}
	named, ok := parseName(cmp.Or(found.Host, hostOf(os.Getenv("GITHUB_SERVER_URL")), hostOf(os.Getenv("GH_HOST")), dotCom), name)
	if !ok {
		return Repository{}, errs.Errorf("%q is not the name of a repository", name).WithHint("write it as OWNER/NAME")
	}
	return named, nil
}

// fromRemotes takes the remote chosen with `gh repo set-default`, else the
// first that may be on GitHub. With none, it gives the zero Repository.
func fromRemotes(ctx context.Context, repo *git.Repo) (Repository, error) {
	remotes, err := repo.Remotes(ctx)
	if err != nil {
		return Repository{}, err
	}
	var candidates []Repository
	for _, remote := range remotes {
		addresses, err := repo.RemoteURLs(ctx, remote)
		if err != nil {
			return Repository{}, err
		}
		for _, address := range addresses {
			if found, ok := ParseRemote(address); ok && !isOtherForge(found.Host) {
				found.Remote = remote
				candidates = append(candidates, found)
				break
			}
		}
	}
	if len(candidates) > 1 {
		chosen := slices.IndexFunc(candidates, func(r Repository) bool {
			mark, _ := repo.Config(ctx, "remote."+r.Remote+".gh-resolved") // unreadable is unmarked
			return mark == "base"
		})
		candidates = candidates[max(chosen, 0):]
	}
	return cmp.Or(candidates...), nil
}

// hostOf reads a variable that holds a host or an address.
func hostOf(value string) string {
	if !strings.Contains(value, "://") {
		value = "https://" + value
	}
	u, err := url.Parse(value)
	if err != nil {
		return ""
	}
	return webHost(u)
}
