package git

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Revision says how a commit's copy differs from it.
type Revision struct {
	Parents []ID
	// Files are made where the tree holds their old side, as by ReplaceStaged.
	Files   []Change
	Message func([]byte) ([]byte, error)
	// Identity, if set, reworks the author and the committer, each as "Name <address>".
	Identity func(string) (string, error)
	Sign     bool
}

// Recommit writes a copy of a commit with the same dates, and no merged tag. It
// moves no ref, runs no hook and leaves the index alone.
func (r *Repo) Recommit(ctx context.Context, objects *Objects, id ID, change Revision) (ID, error) {
	raw, err := objects.Read(id)
	if err != nil {
		return "", err
	}
	header, message, _ := bytes.Cut(raw, []byte("\n\n"))
	if message, err = change.Message(message); err != nil {
		return "", err
	}
	fields := map[string]string{"encoding": "UTF-8"}
	for line := range strings.SplitSeq(string(header), "\n") {
		name, value, _ := strings.Cut(line, " ")
		fields[name] = value
	}
	tree, err := r.editTree(ctx, ID(fields["tree"]), change.Files)
	if err != nil {
		return "", err
	}
	cmd := r.command("-c", "i18n.commitEncoding="+fields["encoding"], "commit-tree", string(tree))
	for _, parent := range change.Parents {
		cmd.Args = append(cmd.Args, "-p", string(parent))
	}
	if change.Sign {
		cmd.Args = append(cmd.Args, "--gpg-sign")
	}
	for _, role := range []string{"author", "committer"} {
		identity, _ := ParseIdentity(fields[role])
		date := strings.TrimSpace(strings.TrimPrefix(fields[role], identity))
		if change.Identity != nil {
			if identity, err = change.Identity(identity); err != nil {
				return "", err
			}
		}
		name, email, _ := strings.Cut(strings.TrimSuffix(identity, ">"), " <")
		prefix := "GIT_" + strings.ToUpper(role)
		cmd.Env = append(cmd.Env, prefix+"_NAME="+name, prefix+"_EMAIL="+email, prefix+"_DATE=@"+date)
	}
	cmd.Stdin = bytes.NewReader(message)
	out, err := cmd.Output(ctx)
	return ID(bytes.TrimSpace(out)), err
}

func (r *Repo) editTree(ctx context.Context, tree ID, changes []Change) (ID, error) {
	if len(changes) == 0 {
		return tree, nil
	}
	dir, err := os.MkdirTemp("", "devtool-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	scratch := r.WithIndex(filepath.Join(dir, "index"))
	if _, err := scratch.output(ctx, "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "read-tree", string(tree)); err != nil {
		return "", err
	}
	if _, err := scratch.ReplaceStaged(ctx, changes); err != nil {
		return "", err
	}
	id, err := scratch.line(ctx, "write-tree")
	return ID(id), err
}

// SignsCommits reports whether commit.gpgSign is on.
func (r *Repo) SignsCommits(ctx context.Context) (bool, error) {
	value, err := r.line(ctx, "config", "--type=bool", "--default=false", "--get", "commit.gpgSign")
	return value == "true", err
}

// RefTips gives the commit of each local branch and tag, by full name.
func (r *Repo) RefTips(ctx context.Context) (map[string]ID, error) {
	const format = "--format=%(if)%(symref)%(then)%(else)%(refname) %(objectname) %(*objectname)%(end)"
	out, err := r.output(ctx, "for-each-ref", format, "refs/heads", "refs/tags")
	tips := map[string]ID{}
	for _, line := range records(out, "\n") {
		if fields := strings.Fields(line); len(fields) > 1 {
			tips[fields[0]] = ID(fields[len(fields)-1])
		}
	}
	return tips, err
}

// Move takes a ref from one commit to another.
type Move struct {
	Ref      string
	From, To ID
}

// MoveRefs makes all the moves or, if any ref is no longer at From, none.
func (r *Repo) MoveRefs(ctx context.Context, reason string, moves []Move) error {
	var input strings.Builder
	for _, move := range moves {
		fmt.Fprintf(&input, "update %s %s %s\n", move.Ref, move.To, move.From)
	}
	_, err := r.feed(ctx, strings.NewReader(input.String()), "update-ref", "--create-reflog", "-m", reason, "--stdin")
	return err
}
