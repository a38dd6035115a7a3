package git

import (
	"context"
	"io"
	"strings"

	"devtool/internal/run"
)

// Network is a repository's calls that reach a remote.
type Network struct {
	repo    *Repo
	prompts bool
}

// Network prepares such calls. Without prompts, one that would ask for a
// password fails instead.
func (r *Repo) Network(prompts bool) Network { return Network{r, prompts} }

func (n Network) command(args ...string) run.Cmd {
	cmd := n.repo.command(args...)
	if !n.prompts {
		cmd.Env = append(cmd.Env, "GIT_TERMINAL_PROMPT=0")
		cmd.Group = true // which keeps ssh from the terminal too
	}
	return cmd
}

// Heads asks a remote for its branches. It writes nothing, and unlike a fetch
// it sees them all from a bare or single-branch clone too.
func (n Network) Heads(ctx context.Context, remote string) (map[string]ID, error) {
	// --heads leaves HEAD out, but without it GitHub sends a ref for each pull request.
	out, err := n.command("ls-remote", "--heads", "--", remote).Output(ctx)
	heads := map[string]ID{}
	for _, line := range records(out, "\n") {
		if id, name, ok := strings.Cut(line, "\trefs/heads/"); ok {
			heads[name] = ID(id)
		}
	}
	return heads, err
}

// DefaultBranch asks a remote which branch its HEAD names; "" when none.
func (n Network) DefaultBranch(ctx context.Context, remote string) (string, error) {
	out, err := n.command("ls-remote", "--symref", "--", remote, "HEAD").Output(ctx)
	for _, line := range records(out, "\n") {
		if name, ok := strings.CutPrefix(line, "ref: refs/heads/"); ok && strings.HasSuffix(name, "\tHEAD") {
			return strings.TrimSuffix(name, "\tHEAD"), err
		}
	}
	return "", err
}

// Fetch sets the local ref to the remote's ref from, and touches no other.
func (n Network) Fetch(ctx context.Context, remote, from, to string) error {
	return n.command("fetch", "--quiet", "--no-tags", "--no-prune", "--no-write-fetch-head", "--no-auto-gc",
		"--recurse-submodules=no", "--refmap=", "--", remote, "+"+from+":"+to).Run(ctx)
}

// UpdateSubmodules checks out every submodule, and theirs, writing to output.
func (n Network) UpdateSubmodules(ctx context.Context, output io.Writer) error {
	cmd := n.command("submodule", "update", "--init", "--recursive", "--jobs=4")
	cmd.Stdout, cmd.Stderr = output, output
	return cmd.Run(ctx)
}

// RegisterSubmodules is the part of UpdateSubmodules that writes to the
// configuration which all worktrees share.
func (r *Repo) RegisterSubmodules(ctx context.Context) error {
	return r.command("submodule", "--quiet", "init").Run(ctx)
}

// TrackingRef is where a remote's branch is kept here.
func TrackingRef(remote, branch string) string { return "refs/remotes/" + remote + "/" + branch }

// SetRemoteHead notes a remote's default branch, where DefaultBranch finds it.
func (r *Repo) SetRemoteHead(ctx context.Context, remote, branch string) error {
	return r.command("symbolic-ref", TrackingRef(remote, "HEAD"), TrackingRef(remote, branch)).Run(ctx)
}
