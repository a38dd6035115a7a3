package git

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// ValidBranch reports whether git would take name for a new branch.
func ValidBranch(name string) bool {
	return name != "HEAD" && name != "@" && !strings.HasPrefix(name, "-") &&
		plumbing.NewBranchReferenceName(name).Validate() == nil
}

// BranchTips maps the full name of each ref at or below one of prefixes to its tip.
func (r *Repo) BranchTips(ctx context.Context, prefixes ...string) (map[string]ID, error) {
	out, err := r.output(ctx, append([]string{"for-each-ref", "--format=%(objectname) %(refname)"}, prefixes...)...)
	tips := map[string]ID{}
	for _, line := range records(out, "\n") {
		id, ref, _ := strings.Cut(line, " ")
		tips[ref] = ID(id)
	}
	return tips, err
}

// SetUpstream makes branch follow the remote's branch of the same name. Unlike
// `git branch -u`, it works in a bare or single-branch clone.
func (r *Repo) SetUpstream(ctx context.Context, branch, remote string) error {
	if err := r.command("config", "branch."+branch+".remote", remote).Run(ctx); err != nil {
		return err
	}
	return r.command("config", "branch."+branch+".merge", "refs/heads/"+branch).Run(ctx)
}

// DeleteBranch deletes a branch, merged or not, unless it is checked out.
func (r *Repo) DeleteBranch(ctx context.Context, branch string) error {
	return r.command("branch", "--quiet", "-D", "--", branch).Run(ctx)
}

// DeleteRef deletes a ref that is not a branch.
func (r *Repo) DeleteRef(ctx context.Context, ref string) error {
	return r.command("update-ref", "-d", ref).Run(ctx)
}

// TracksEveryBranch reports whether a push to remote is noted in a remote-tracking branch.
func (r *Repo) TracksEveryBranch(ctx context.Context, remote string) bool {
	refspecs, _ := r.output(ctx, "config", "--get-all", "remote."+remote+".fetch") // fails when there is none
	return strings.Contains(string(refspecs), "refs/heads/*:refs/remotes/")
}

// Unpushed counts the commits of revisions that neither a remote-tracking
// branch nor one of safe holds. Any of them may be absent.
func (r *Repo) Unpushed(ctx context.Context, revisions []string, safe []ID) (int, error) {
	args := slices.Concat([]string{"rev-list", "--count", "--ignore-missing"}, revisions, []string{"--not", "--remotes"})
	for _, id := range safe {
		if !id.Missing() {
			args = append(args, string(id))
		}
	}
	count, err := r.line(ctx, append(args, "--")...)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(count)
}

// reflogLimit bounds the work on a branch that has lived for years.
const reflogLimit = "--max-count=200"

// CommittedOn reports whether, by its reflog, the branch holds a commit that
// was made on it. Pulling, or a reset to newer work, moves it without one.
func (r *Repo) CommittedOn(ctx context.Context, branch string) (bool, error) {
	ref := "refs/heads/" + branch
	out, err := r.output(ctx, "log", "--walk-reflogs", "--no-show-signature", reflogLimit, "--format=%H %gs", ref, "--")
	if err != nil {
		return false, err
	}
	made, rebased := madeCommits(records(out, "\n"))
	if rebased || len(made) == 0 {
		return rebased, nil
	}
	out, err = r.output(ctx, slices.Concat([]string{"rev-list"}, made, []string{"^" + ref, "--"})...)
	if err != nil {
		return false, err
	}
	dropped := records(out, "\n")
	return slices.ContainsFunc(made, func(id string) bool { return !slices.Contains(dropped, id) }), nil
}

// madeCommits reads reflog lines, newest first. rebased means that one of the
// commits was then rebased, and so lives on under another id.
func madeCommits(lines []string) (made []string, rebased bool) {
	laterRebase := false
	for _, line := range lines {
		id, message, _ := strings.Cut(line, " ")
		action, _, _ := strings.Cut(message, ":")
		verb, _, _ := strings.Cut(action, " ")
		switch {
		case slices.Contains([]string{"commit", "cherry-pick", "revert", "am"}, verb):
			made = append(made, id)
			rebased = rebased || laterRebase
		case verb == "reset":
			laterRebase = false
		case strings.HasSuffix(action, "(finish)"):
			laterRebase = true
		}
	}
	return made, rebased
}
