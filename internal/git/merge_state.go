package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Merging lists the commits being merged into HEAD, by a squash too.
func (r *Repo) Merging() (heads []ID) {
	heads = parseIDs(r.stateFile("MERGE_HEAD"))
	if _, log, ok := strings.Cut(r.stateFile("SQUASH_MSG"), "\ncommit "); ok {
		head, _, _ := strings.Cut(log, "\n")
		heads = append(heads, ID(head))
	}
	return slices.DeleteFunc(heads, func(id ID) bool { return !id.wellFormed() })
}

// MergingInHook is Merging for the pre-merge-commit hook, which runs before
// MERGE_HEAD is written. Git names each head in a variable for its strategies.
func MergingInHook() (heads []ID) {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if head, ok := strings.CutPrefix(name, "GITHEAD_"); ok && ID(head).wellFormed() {
			heads = append(heads, ID(head))
		}
	}
	return heads
}

// RebasingOnto is the commit that the rebase under way builds on, or "".
func (r *Repo) RebasingOnto() ID {
	return ID(strings.TrimSpace(r.stateFile("rebase-merge/onto") + r.stateFile("rebase-apply/onto")))
}

func (r *Repo) stateFile(name string) string {
	data, _ := os.ReadFile(filepath.Join(r.GitDir, name)) // absent unless that operation is under way
	return string(data)
}

// Parents lists a commit's parents.
func (r *Repo) Parents(ctx context.Context, rev string) ([]ID, error) {
	out, err := r.output(ctx, "rev-parse", rev+"^@")
	return parseIDs(string(out)), err
}

// PublishedBelow returns the newest commits at or below heads that a remote has.
func (r *Repo) PublishedBelow(ctx context.Context, heads []ID) (published []ID, err error) {
	selection := Selection{Unpublished: true}
	for _, head := range heads {
		selection.Revisions = append(selection.Revisions, string(head))
	}
	// A pull from a URL leaves no remote-tracking branch.
	for line := range strings.Lines(r.stateFile("FETCH_HEAD")) {
		fields := strings.Fields(line)
		if len(fields) > 1 && fields[len(fields)-1] != "." && slices.Contains(heads, ID(fields[0])) {
			selection.Revisions = append(selection.Revisions, "^"+fields[0])
		}
	}
	out, err := r.revList(ctx, selection, "--boundary")
	published = slices.Clone(heads)
	for _, line := range records(out, "\n") {
		if id, boundary := strings.CutPrefix(line, "-"); boundary {
			published = append(published, ID(id))
		} else {
			published = slices.DeleteFunc(published, func(head ID) bool { return head == ID(id) })
		}
	}
	slices.Sort(published)
	return slices.Compact(published), err
}
