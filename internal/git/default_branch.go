package git

import (
	"context"
	"slices"
	"strings"
)

// Trunk is a repository's default branch.
type Trunk struct {
	Name   string // such as "main"; "" when none was found
	Remote string // "" when only a local branch was found
	Ref    string // such as "refs/remotes/origin/main"
}

// Remotes lists the remotes, "origin" first.
func (r *Repo) Remotes(ctx context.Context) ([]string, error) {
	out, err := r.output(ctx, "remote")
	remotes := records(out, "\n")
	if i := slices.Index(remotes, "origin"); i > 0 {
		remotes = slices.Insert(slices.Delete(remotes, i, i+1), 0, "origin")
	}
	return remotes, err
}

// DefaultBranch finds the default branch without the network: the one a
// remote's HEAD names, else a customary name on a remote, else a local one.
func (r *Repo) DefaultBranch(ctx context.Context) (Trunk, error) {
	remotes, err := r.Remotes(ctx)
	if err != nil {
		return Trunk{}, err
	}
	return r.DefaultBranchOf(ctx, remotes...)
}

// DefaultBranchOf is DefaultBranch, going by these remotes alone.
func (r *Repo) DefaultBranchOf(ctx context.Context, remotes ...string) (Trunk, error) {
	customary := []string{"main", "master", "trunk", "develop"}
	var candidates []Trunk
	for _, remote := range remotes {
		for _, name := range append([]string{"HEAD"}, customary...) {
			candidates = append(candidates, Trunk{name, remote, "refs/remotes/" + remote + "/" + name})
		}
	}
	for _, name := range customary {
		candidates = append(candidates, Trunk{name, "", "refs/heads/" + name})
	}
	args := []string{"for-each-ref", "--format=%(refname) %(symref)"}
	for _, c := range candidates {
		args = append(args, c.Ref)
	}
	out, err := r.output(ctx, args...)
	targets := map[string]string{}
	for _, line := range records(out, "\n") {
		ref, target, _ := strings.Cut(line, " ")
		targets[ref] = target
	}
	for _, c := range candidates {
		target, exists := targets[c.Ref]
		switch {
		case exists && c.Name != "HEAD":
			return c, err
		case target != "":
			return Trunk{strings.TrimPrefix(target, "refs/remotes/"+c.Remote+"/"), c.Remote, target}, err
		}
	}
	return Trunk{}, err
}
