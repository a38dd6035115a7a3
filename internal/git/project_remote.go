package git

import (
	"context"
	"slices"
	"strings"

	"devtool/internal/run"
)

// Project is where a repository's work starts from and is merged into.
type Project struct {
	Remote string // "" when there is none
	Fork   string // "origin" where that is not Remote, and else ""
	// Trunk is Remote's default branch or, until that has been fetched, the repository's.
	Trunk Trunk
	// Others are the remaining remotes.
	Others []string
}

// Project tells the project's remote from a fork of it, without the network.
// chosen, unless it is "", names that remote.
func (r *Repo) Project(ctx context.Context, chosen string) (Project, error) {
	remotes, err := r.Remotes(ctx)
	if err != nil {
		return Project{}, err
	}
	trunk, err := r.DefaultBranchOf(ctx, remotes...)
	if err != nil || len(remotes) == 0 {
		return Project{Trunk: trunk}, err
	}
	settings := map[string]string{}
	if len(remotes) > 1 {
		settings, err = r.configMatching(ctx, `^(remote\..*\.gh-resolved|branch\..*\.remote)$`)
		if err != nil {
			return Project{}, err
		}
	}
	project := Project{Remote: projectRemote(remotes, chosen, trunk, settings), Trunk: trunk}
	project.Others = slices.DeleteFunc(remotes, func(remote string) bool { return remote == project.Remote })
	if slices.Contains(project.Others, "origin") {
		project.Fork = "origin"
	}
	if len(project.Others) == 0 || project.Remote == trunk.Remote {
		return project, nil
	}
	theirs, err := r.DefaultBranchOf(ctx, project.Remote)
	if theirs.Remote != "" {
		project.Trunk = theirs
	}
	return project, err
}

// projectRemote goes by what the user has said, most explicit first: to us, to
// `gh repo set-default`, or to git by the upstream of the local default branch.
func projectRemote(remotes []string, chosen string, trunk Trunk, settings map[string]string) string {
	candidates := []string{chosen}
	for _, remote := range remotes {
		if settings["remote."+remote+".gh-resolved"] == "base" {
			candidates = append(candidates, remote)
		}
	}
	candidates = append(candidates, settings["branch."+trunk.Name+".remote"], trunk.Remote)
	for _, candidate := range candidates {
		if slices.Contains(remotes, candidate) {
			return candidate
		}
	}
	return remotes[0]
}

// configMatching gives the last value of each key that matches an extended regular expression.
func (r *Repo) configMatching(ctx context.Context, pattern string) (map[string]string, error) {
	out, err := r.output(ctx, "config", "-z", "--get-regexp", pattern)
	if err != nil && !run.Exited(err, 1) {
		return nil, err
	}
	settings := map[string]string{}
	for _, record := range records(out, "\x00") {
		key, value, _ := strings.Cut(record, "\n")
		settings[key] = value
	}
	return settings, nil
}
