package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"devtool/internal/run"
)

// Where nobody can answer a prompt or press Ctrl-C, a silent remote must not hang a push.
const (
	listTimeout  = 30 * time.Second
	fetchTimeout = 5 * time.Minute
)

// Endpoint is the repository at one URL, which no remote need fetch from.
type Endpoint struct {
	network Network
	remote  string
	config  []configEntry
}

type configEntry struct{ key, value string }

// Endpoint prepares calls to exactly url, which is an address of remote. The URL
// may hold credentials, so it reaches git through the environment and stays
// out of traces.
func (n Network) Endpoint(ctx context.Context, remote, url string) (Endpoint, error) {
	if url == "" {
		return Endpoint{}, errors.New("the remote's URL is not known")
	}
	remotes, err := n.repo.Remotes(ctx)
	if err != nil {
		return Endpoint{}, err
	}
	// Git has applied the user's url.*.insteadOf rules to url already, and would
	// again. It rewrites an address only once, so url is given as a rewrite.
	const standIn, alias = "devtool-push-target", "devtool-push-url:"
	endpoint := Endpoint{network: n, remote: standIn, config: []configEntry{
		{"remote." + standIn + ".url", alias},
		{"url." + url + ".insteadOf", alias},
	}}
	if !slices.Contains(remotes, remote) {
		return endpoint, nil
	}
	fetchURL, err := n.repo.FetchURL(ctx, remote)
	if err != nil {
		return Endpoint{}, err
	}
	if fetchURL == url { // by name, its settings apply, such as a partial clone's filter
		return Endpoint{network: n, remote: remote, config: []configEntry{{"remote." + remote + ".followRemoteHEAD", "never"}}}, nil
	}
	proxy, err := n.repo.Config(ctx, "remote."+remote+".proxy")
	if proxy != "" {
		endpoint.config = append(endpoint.config, configEntry{"remote." + standIn + ".proxy", proxy})
	}
	return endpoint, err
}

// Refs asks for the branches and tags, by full name. An annotated tag is
// followed by NAME^{}, the object that it names.
func (e Endpoint) Refs(ctx context.Context) (map[string]ID, error) {
	out, err := e.call(ctx, listTimeout, e.command("ls-remote", "--heads", "--tags", "--", e.remote))
	if err != nil {
		return nil, err
	}
	refs := map[string]ID{}
	for _, line := range records(out, "\n") {
		id, ref, _ := strings.Cut(line, "\t")
		if ID(id).wellFormed() {
			refs[ref] = ID(id)
		}
	}
	return refs, nil
}

// FetchObjects gets the history of refs. It writes no ref here, nor FETCH_HEAD.
func (e Endpoint) FetchObjects(ctx context.Context, refs []string) error {
	cmd := e.command("fetch", "--quiet", "--no-tags", "--no-prune", "--no-write-fetch-head", "--no-auto-gc",
		"--recurse-submodules=no", "--refmap=", "--stdin", "--", e.remote)
	cmd.Stdin = strings.NewReader(strings.Join(refs, "\n") + "\n")
	_, err := e.call(ctx, fetchTimeout, cmd)
	return err
}

// command adds the endpoint's settings to any that our environment has.
func (e Endpoint) command(args ...string) run.Cmd {
	cmd := e.network.command(args...)
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT")) // unset means none
	for _, entry := range e.config {
		cmd.Env = append(cmd.Env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, entry.key))
		cmd.Env = append(cmd.Env, fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, entry.value))
		count++
	}
	cmd.Env = append(cmd.Env, fmt.Sprintf("GIT_CONFIG_COUNT=%d", count))
	return cmd
}

func (e Endpoint) call(ctx context.Context, timeout time.Duration, cmd run.Cmd) ([]byte, error) {
	if e.network.prompts {
		return cmd.Output(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return cmd.Output(ctx)
}
