package git

import (
	"context"
	"slices"
	"strings"

	"devtool/internal/run"
)

// FilesHolding lists the files of a commit that hold a text.
func (r *Repo) FilesHolding(ctx context.Context, commit ID, text string) ([]Entry, error) {
	out, err := r.output(ctx, "grep", "--no-color", "--no-textconv", "--no-recurse-submodules",
		"-z", "-l", "-F", "-e", text, string(commit), "--")
	if run.Exited(err, 1) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	holding := map[string]bool{}
	for _, name := range records(out, "\x00") {
		holding[strings.TrimPrefix(name, string(commit)+":")] = true
	}
	entries, err := r.Tree(ctx, commit)
	return slices.DeleteFunc(entries, func(entry Entry) bool { return !holding[entry.Path] }), err
}
