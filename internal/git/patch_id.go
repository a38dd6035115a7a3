package git

import (
	"bytes"
	"cmp"
	"context"
	"strings"
)

// PatchID is the same for two diffs that differ only in line numbers and white space.
type PatchID string

// Patch is the change that leads from one commit to another. Without From it
// is To's own change, which for a merge is nothing.
type Patch struct{ From, To ID }

// PatchIDs gives each patch's id under its To. A patch that changes nothing has none.
func (r *Repo) PatchIDs(ctx context.Context, patches []Patch) (map[ID]PatchID, error) {
	return r.patchIDs(ctx, patches)
}

// InversePatchIDs is PatchIDs for the changes that would undo the patches.
func (r *Repo) InversePatchIDs(ctx context.Context, patches []Patch) (map[ID]PatchID, error) {
	// -R swaps the prefixes too, and they are part of the id.
	return r.patchIDs(ctx, patches, "-R", "--src-prefix=b/", "--dst-prefix=a/")
}

func (r *Repo) patchIDs(ctx context.Context, patches []Patch, options ...string) (map[ID]PatchID, error) {
	ids := make(map[ID]PatchID, len(patches))
	if len(patches) == 0 {
		return ids, nil
	}
	var list, out bytes.Buffer
	for _, p := range patches {
		list.WriteString(strings.TrimSpace(string(p.To)+" "+string(p.From)) + "\n")
	}
	hash := r.command("patch-id", "--stable")
	hash.Stdout = &out
	hashing, err := hash.Start(ctx)
	if err != nil {
		return nil, err
	}
	diff := r.command(append([]string{"diff-tree", "--stdin", "--root", "-p", "--full-index", "--no-renames"}, options...)...)
	diff.Stdin, diff.Stdout = &list, hashing.In
	diff.Env = append(diff.Env, bufferOutput)
	if err := cmp.Or(diff.Run(ctx), hashing.Wait()); err != nil {
		return nil, err
	}
	for _, line := range records(out.Bytes(), "\n") {
		patch, commit, ok := strings.Cut(line, " ")
		if !ok {
			return nil, unexpected("patch-id", line)
		}
		ids[ID(commit)] = PatchID(patch)
	}
	return ids, nil
}

// PathsTouched lists the files that each commit changes, at a fraction of a
// patch's cost. A merge or an empty commit has no entry.
func (r *Repo) PathsTouched(ctx context.Context, commits []ID) (map[ID][]string, error) {
	var list bytes.Buffer
	for _, id := range commits {
		list.WriteString(string(id) + "\n")
	}
	diff := r.command("diff-tree", "--stdin", "--root", "-r", "-z", "--raw", "--no-renames")
	diff.Stdin = &list
	diff.Env = append(diff.Env, bufferOutput)
	out, err := diff.Output(ctx)
	if err != nil {
		return nil, err
	}
	changed, err := parseChangesByCommit(out)
	touched := make(map[ID][]string, len(changed))
	for id, entries := range changed {
		for _, entry := range entries {
			touched[id] = append(touched[id], entry.Path)
		}
	}
	return touched, err
}
