package git

import (
	"context"
	"iter"
	"strings"
)

// EarlierNames yields what HEAD's history has called a file, the latest first. It
// reads no further back than it is asked to, as all of a history can take seconds.
func (r *Repo) EarlierNames(ctx context.Context, path string) iter.Seq2[string, error] {
	// A small file that is edited as it moves is often less than half alike.
	const leastAlike = "--find-renames=20%"
	return func(yield func(string, error) bool) {
		for from := "HEAD"; ; {
			out, err := r.literal("log", "--no-show-signature", "--follow", leastAlike, "--diff-filter=ACR", "--max-count=1",
				"--format=%H", "--name-status", "-z", from, "--", path).Output(ctx)
			if err != nil {
				yield("", err)
				return
			}
			fields := records(out, "\x00") // the commit, the status, and for a rename both names
			if len(fields) < 4 || !strings.HasPrefix(strings.TrimSpace(fields[1]), "R") {
				return // before this it was another file
			}
			from, path = fields[0]+"^", fields[2]
			if !yield(path, nil) {
				return
			}
		}
	}
}

// EverHad reports whether any commit of HEAD's history has a file.
func (r *Repo) EverHad(ctx context.Context, path string) (bool, error) {
	out, err := r.literal("rev-list", "--max-count=1", "HEAD", "--", path).Output(ctx)
	return len(out) > 0, err
}
