package git

import "context"

// PushRemote is the remote that the branch is pushed to; "" when there is none.
func (r *Repo) PushRemote(ctx context.Context, branch string) (string, error) {
	keys := []string{"branch." + branch + ".pushRemote", "remote.pushDefault"}
	follows, err := r.Config(ctx, "branch."+branch+".merge")
	if err != nil {
		return "", err
	}
	if follows == "refs/heads/"+branch { // else it only tracks its base
		keys = append(keys, "branch."+branch+".remote")
	}
	for _, key := range keys {
		remote, err := r.Config(ctx, key)
		if remote != "" || err != nil {
			return remote, err
		}
	}
	remotes, err := r.Remotes(ctx)
	if len(remotes) == 0 {
		return "", err
	}
	return remotes[0], err
}

// Push sends a commit to the remote's branch, and nothing else. It never forces, and the pre-push hook runs.
func (n Network) Push(ctx context.Context, remote string, commit ID, branch string) error {
	return n.command("push", "--quiet", "--no-follow-tags", "--", remote, string(commit)+":refs/heads/"+branch).Run(ctx)
}
