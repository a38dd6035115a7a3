package git

import (
	"context"
	"strings"
)

// EarlierNames lists what HEAD's history has called a file, the latest first.
func (r *Repo) EarlierNames(ctx context.Context, path string) (names []string, err error) {
	// A small file that is edited as it moves is often less than half alike.
	const leastAlike = "--find-renames=20%"
	cmd := r.literal("log", "--no-show-signature", "--follow", leastAlike, "--format=", "--name-status", "-z", "HEAD", "--", path)
	out, err := cmd.Output(ctx)
	for fields := records(out, "\x00"); len(fields) >= 2; {
		status := strings.TrimSpace(fields[0])
		switch {
		case strings.HasPrefix(status, "R") && len(fields) >= 3:
			names, fields = append(names, fields[1]), fields[3:]
		case strings.HasPrefix(status, "C"), status == "A":
			return names, err // before this it was another file
		default:
			fields = fields[2:]
		}
	}
	return names, err
}

// EverHad reports whether any commit of HEAD's history has a file.
func (r *Repo) EverHad(ctx context.Context, path string) (bool, error) {
	out, err := r.literal("rev-list", "--max-count=1", "HEAD", "--", path).Output(ctx)
	return len(out) > 0, err
}
