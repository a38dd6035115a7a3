package git

import (
	"context"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/run"
)

// The calls of this file make commits and trees. They move no ref, run no hook and
// leave the index and the working files alone, so they can be killed at any moment.

// Merged is what a merge would give.
type Merged struct {
	Tree      ID
	Conflicts []string // nil when it is clean
}

// MergeTrees merges two commits.
func (r *Repo) MergeTrees(ctx context.Context, ours, theirs ID) (Merged, error) {
	out, err := r.output(ctx, "merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", string(ours), string(theirs))
	fields := records(out, "\x00")
	switch {
	case run.Exited(err, usageStatus):
		return Merged{}, errs.Errorf("this git cannot try a merge without a checkout").WithHint("upgrade to git 2.38 or later")
	case err == nil && len(fields) > 0:
		return Merged{Tree: ID(fields[0])}, nil
	case err == nil:
		return Merged{}, unexpected("merge-tree", "")
	case !run.Exited(err, 1) || len(fields) == 0:
		return Merged{}, err
	}
	var files []string
	for _, name := range fields[1:] {
		// A file that is in a folder's way is listed with its side's name.
		files = append(files, strings.TrimSuffix(strings.TrimSuffix(name, "~"+string(ours)), "~"+string(theirs)))
	}
	if files == nil { // as when a folder was split in two, and a new file could go in either
		files = []string{"(a renamed folder)"}
	}
	return Merged{Tree: ID(fields[0]), Conflicts: distinct(files)}, nil
}

// Carry makes in onto the change that leads from base to changed, as a cherry-pick does. base is a commit.
func (r *Repo) Carry(ctx context.Context, base, changed, onto ID) (Merged, error) {
	// As children of base they have no other merge base. git 2.40 has an option for that.
	ours, err := r.TrialCommit(ctx, onto, base)
	if err != nil {
		return Merged{}, err
	}
	theirs, err := r.TrialCommit(ctx, changed, base)
	if err != nil {
		return Merged{}, err
	}
	return r.MergeTrees(ctx, ours, theirs)
}

// TreeOf is a commit's tree.
func (r *Repo) TreeOf(ctx context.Context, commit ID) (ID, error) {
	id, err := r.line(ctx, "rev-parse", "--verify", string(commit)+"^{tree}")
	return ID(id), err
}

// NewCommit describes a commit to write.
type NewCommit struct {
	Tree    ID
	Parents []ID
	Message string // "" for that of Like
	Like    ID     // the commit whose author it gets, and with no Message also its date; "" for the user
}

// WriteCommit writes a commit with the user as its committer, signed if git would sign it.
func (r *Repo) WriteCommit(ctx context.Context, commit NewCommit) (ID, error) {
	sign, err := r.SignsCommits(ctx)
	if err != nil {
		return "", err
	}
	cmd := r.command("-c", "i18n.commitEncoding=UTF-8", "commit-tree", string(commit.Tree))
	for _, parent := range commit.Parents {
		cmd.Args = append(cmd.Args, "-p", string(parent))
	}
	if sign {
		cmd.Args = append(cmd.Args, "--gpg-sign")
	}
	if commit.Like != "" {
		model, err := r.authorship(ctx, commit.Like)
		if err != nil {
			return "", err
		}
		cmd.Env = append(cmd.Env, "GIT_AUTHOR_NAME="+model.name, "GIT_AUTHOR_EMAIL="+model.email)
		if commit.Message == "" {
			commit.Message = model.message
			cmd.Env = append(cmd.Env, "GIT_AUTHOR_DATE=@"+model.date)
		}
	}
	cmd.Stdin = strings.NewReader(commit.Message)
	out, err := cmd.Output(ctx)
	return ID(strings.TrimSpace(string(out))), err
}

type authorship struct{ name, email, date, message string }

func (r *Repo) authorship(ctx context.Context, id ID) (authorship, error) {
	const width = 6 // git's own header, the format's four fields, and the line's end
	out, err := r.output(ctx, "rev-list", "--max-count=1", "--encoding=UTF-8", "--date=raw",
		"--format=%x00%an%x00%ae%x00%ad%x00%B%x00", string(id), "--")
	if err != nil {
		return authorship{}, err
	}
	fields := strings.Split(string(out), "\x00")
	if len(fields) != width {
		return authorship{}, unexpected("rev-list", fields[0])
	}
	return authorship{name: fields[1], email: fields[2], date: fields[3], message: fields[4]}, nil
}

// AlreadyApplied lists the commits of tip whose patch upstream has under another id.
func (r *Repo) AlreadyApplied(ctx context.Context, upstream, tip ID) (ids []ID, err error) {
	out, err := r.output(ctx, "rev-list", "--cherry-mark", "--right-only", string(upstream+"..."+tip), "--")
	for _, line := range records(out, "\n") {
		if id, same := strings.CutPrefix(line, "="); same {
			ids = append(ids, ID(id))
		}
	}
	return ids, err
}

// WasTipOf reports whether, by its reflog, the branch once stood at the commit.
func (r *Repo) WasTipOf(ctx context.Context, branch string, commit ID) (bool, error) {
	out, err := r.output(ctx, "rev-list", "--walk-reflogs", reflogLimit, "refs/heads/"+branch, "--")
	return slices.Contains(parseIDs(string(out)), commit), err
}

// RebasingBranch is the branch that the rebase under way will move, or "".
func (r *Repo) RebasingBranch() string {
	ref := r.stateFile("rebase-merge/head-name") + r.stateFile("rebase-apply/head-name")
	return strings.TrimPrefix(strings.TrimSpace(ref), "refs/heads/")
}

// MergeBaseOfAny is the newest commit that tip shares with any of others; "" when there is none.
func (r *Repo) MergeBaseOfAny(ctx context.Context, tip ID, others []ID) (ID, error) {
	args := []string{"merge-base", string(tip)}
	for _, other := range others {
		args = append(args, string(other))
	}
	id, err := r.line(ctx, args...)
	if run.Exited(err, 1) {
		return "", nil
	}
	return ID(id), err
}
