package git

import (
	"context"
	"strconv"
	"strings"
)

// FileStat is the size of one file's change.
type FileStat struct {
	Path       string `json:"path"`
	FormerPath string `json:"former_path,omitempty"` // of a file that was renamed
	Added      int    `json:"added"`
	Deleted    int    `json:"deleted"`
	Binary     bool   `json:"binary"`
}

// DiffStat counts the lines that differ between two commits or trees.
func (r *Repo) DiffStat(ctx context.Context, from, to ID) ([]FileStat, error) {
	out, err := r.output(ctx, "diff-tree", "-r", "-z", "--numstat", "--find-renames", string(from), string(to))
	if err != nil {
		return nil, err
	}
	stats := []FileStat{}
	for fields := records(out, "\x00"); len(fields) > 0; fields = fields[1:] {
		added, rest, _ := strings.Cut(fields[0], "\t")
		deleted, path, _ := strings.Cut(rest, "\t")
		stat := FileStat{Path: path, Binary: added == "-"}
		stat.Added, _ = strconv.Atoi(added) // a binary has no lines
		stat.Deleted, _ = strconv.Atoi(deleted)
		if path == "" && len(fields) > 2 { // a rename's two names follow
			stat.FormerPath, stat.Path = fields[1], fields[2]
			fields = fields[2:]
		}
		stats = append(stats, stat)
	}
	return stats, nil
}

// PatchText is the difference between two commits or trees, which no setting or textconv can change.
func (r *Repo) PatchText(ctx context.Context, from, to ID) (string, error) {
	out, err := r.output(ctx, "-c", "core.quotePath=false", "diff-tree", "-r", "--patch", "--find-renames", string(from), string(to))
	return string(out), err
}

// Pager is the shell command that git would page its output with.
func (r *Repo) Pager(ctx context.Context) (string, error) { return r.line(ctx, "var", "GIT_PAGER") }
