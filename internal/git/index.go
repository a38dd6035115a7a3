package git

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"devtool/internal/run"
)

// EmptyTree is the id of the tree with no files, in this repository's hash.
func (r *Repo) EmptyTree(ctx context.Context) (ID, error) {
	format, err := r.line(ctx, "rev-parse", "--show-object-format")
	if format == "sha256" {
		sum := sha256.Sum256([]byte("tree 0\x00"))
		return ID(hex.EncodeToString(sum[:])), err
	}
	sum := sha1.Sum([]byte("tree 0\x00"))
	return ID(hex.EncodeToString(sum[:])), err
}

// Staged lists how the index, or GIT_INDEX_FILE, differs from a revision. One
// that does not exist, as HEAD before the first commit, counts as empty.
// Unmerged paths are left out.
func (r *Repo) Staged(ctx context.Context, base string) ([]Change, error) {
	return r.diffIndex(ctx, base, "--cached", "--ita-invisible-in-index", "--diff-filter=u")
}

// Modified lists tracked working files that may differ from a revision. A new
// side that is only on disk has its mode, and a Missing id.
func (r *Repo) Modified(ctx context.Context, base string) ([]Change, error) {
	return r.diffIndex(ctx, base)
}

func (r *Repo) diffIndex(ctx context.Context, base string, options ...string) ([]Change, error) {
	diff := func(base string) ([]byte, error) {
		args := slices.Concat([]string{"diff-index", "-z", "--raw", "--no-abbrev", "--no-renames"}, options, []string{base, "--"})
		return r.output(ctx, args...)
	}
	out, err := diff(base)
	if err != nil { // asked only now, to spare every other commit a process
		if id, lookupErr := r.Lookup(ctx, base); id != "" || lookupErr != nil {
			return nil, err
		}
		empty, err := r.EmptyTree(ctx)
		if err != nil {
			return nil, err
		}
		if out, err = diff(string(empty)); err != nil {
			return nil, err
		}
	}
	changes, _, err := parseChanges(records(out, "\x00"))
	return changes, err
}

// IndexEntry is a merged entry of the index, with the flags that a rewrite must keep.
type IndexEntry struct {
	Entry
	SkipWorktree, AssumeUnchanged bool
}

// Index lists the index's merged entries at or below paths, or all of them.
func (r *Repo) Index(ctx context.Context, paths ...string) ([]IndexEntry, error) {
	args := []string{"ls-files", "-z", "--stage", "-v", "--"}
	if len(paths) <= maxPathArgs {
		args = append(args, paths...)
	}
	out, err := r.literal(args...).Output(ctx)
	if err != nil {
		return nil, err
	}
	var entries []IndexEntry
	for _, line := range records(out, "\x00") {
		entry, merged, err := parseIndexEntry(line)
		if err != nil {
			return nil, err
		}
		if merged {
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

// parseIndexEntry reads a record of `ls-files --stage -v`: a tag, the mode, the id, the stage and the path.
func parseIndexEntry(line string) (entry IndexEntry, merged bool, err error) {
	meta, path, _ := strings.Cut(line, "\t")
	fields := strings.Fields(meta)
	if len(fields) != 4 {
		return entry, false, unexpected("ls-files", line)
	}
	tag := fields[0]
	entry = IndexEntry{
		Entry:           Entry{path, Mode(fields[1]), ID(fields[2])},
		SkipWorktree:    strings.EqualFold(tag, "S"),
		AssumeUnchanged: tag == strings.ToLower(tag),
	}
	return entry, fields[3] == "0", nil
}

// flagged reports whether git takes the file for unchanged without looking at it.
func (e IndexEntry) flagged() bool { return e.SkipWorktree || e.AssumeUnchanged }

// maxPathArgs is how many paths fit a command line everywhere. With more, a
// listing is asked for whole, so callers pick their paths from the answer.
const maxPathArgs = 100

// literal prepares a call whose path arguments are names, not patterns.
func (r *Repo) literal(args ...string) run.Cmd {
	cmd := r.command(args...)
	cmd.Env = append(cmd.Env, "GIT_LITERAL_PATHSPECS=1")
	cmd.Unset = slices.Concat(cmd.Unset, []string{"GIT_GLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"})
	return cmd
}

// WorkingFiles lists the tracked files and the untracked ones that are not
// ignored, at or below paths, or all of them. A tracked one may be gone from
// disk, and a submodule or nested repository is listed as one name.
func (r *Repo) WorkingFiles(ctx context.Context, paths ...string) ([]string, error) {
	out, err := r.literal(append([]string{"ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"}, paths...)...).Output(ctx)
	files := records(out, "\x00")
	slices.Sort(files)
	return slices.Compact(files), err
}

// IsIgnored reports whether an ignore rule covers path, tracked or not.
func (r *Repo) IsIgnored(ctx context.Context, path string) (bool, error) {
	return r.succeeds(ctx, "check-ignore", "--quiet", "--no-index", "--", path)
}
