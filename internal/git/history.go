package git

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"devtool/internal/errs"
)

// Selection picks commits.
type Selection struct {
	Revisions []string // such as "main..topic", or an id with or without "^"
	Branches  bool     // add HEAD and every local branch
	All       bool     // add every ref but the stash

	Unpublished bool // leave out what any remote-tracking branch has
}

func (r *Repo) revList(ctx context.Context, s Selection, options ...string) ([]byte, error) {
	args := slices.Concat([]string{"--no-replace-objects", "rev-list"}, options, []string{"--stdin"})
	if s.Branches {
		args = append(args, "--branches")
		if head, err := r.Lookup(ctx, "HEAD"); err != nil {
			return nil, err
		} else if head != "" {
			args = append(args, "HEAD")
		}
	}
	if s.All {
		args = append(args, "--exclude=refs/stash", "--all")
	}
	if s.Unpublished {
		args = append(args, "--not", "--remotes")
	}
	var input strings.Builder
	for _, rev := range s.Revisions {
		if rev == "" || rev[0] == '-' || strings.Contains(rev, "\n") {
			return nil, errs.Errorf("%q is not a revision", rev).WithHint("give a range such as origin/main..HEAD")
		}
		input.WriteString(rev + "\n")
	}
	cmd := r.command(args...)
	cmd.Stdin = strings.NewReader(input.String())
	out, err := cmd.Output(ctx)
	if err != nil && len(s.Revisions) > 0 {
		return nil, errs.Errorf("cannot list the commits: %w", err).WithHint("check the range's spelling, or fetch it first")
	}
	return out, err
}

// CommitIDs lists the selected commits.
func (r *Repo) CommitIDs(ctx context.Context, s Selection) ([]ID, error) {
	out, err := r.revList(ctx, s)
	return parseIDs(out), err
}

// PresentCommits gives the commits that ids name or tag, as far as this clone
// has them. It fetches none, not even in a partial clone.
func (r *Repo) PresentCommits(ctx context.Context, ids []ID) ([]ID, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	var s Selection
	for _, id := range ids {
		s.Revisions = append(s.Revisions, string(id))
	}
	out, err := r.revList(ctx, s, "--missing=allow-any", "--ignore-missing", "--no-walk=unsorted")
	return parseIDs(out), err
}

func parseIDs(out []byte) (ids []ID) {
	for _, line := range records(out, "\n") {
		ids = append(ids, ID(line))
	}
	return ids
}

// Snapshot is a commit with the files that it changed.
type Snapshot struct {
	ID      ID
	Parents []ID
	Message string
	// ByParent has the changes against each parent, or against nothing for a root
	// commit. A merge lists only the files that differ from every parent.
	ByParent [][]Change
}

// Changes are those against the first parent.
func (s *Snapshot) Changes() []Change {
	if s.ByParent == nil {
		return nil
	}
	return s.ByParent[0]
}

// Snapshots lists the selected commits, parents first, without their changes.
func (r *Repo) Snapshots(ctx context.Context, s Selection) ([]Snapshot, error) {
	out, err := r.revList(ctx, s, "--topo-order", "--reverse", "--encoding=UTF-8", "--format=%x00%P%x00%B%x00")
	var commits []Snapshot
	for fields := records(out, "\x00"); len(fields) >= 3 && err == nil; fields = fields[3:] {
		id, ok := strings.CutPrefix(strings.TrimSpace(fields[0]), "commit ")
		if !ok {
			return nil, unexpected("rev-list", "a commit without its header")
		}
		commit := Snapshot{ID: ID(id), Message: fields[2]}
		for parent := range strings.FieldsSeq(fields[1]) {
			commit.Parents = append(commit.Parents, ID(parent))
		}
		commits = append(commits, commit)
	}
	return commits, err
}

// FillChanges sets each commit's ByParent, last to first, and calls filled as soon as it has.
func (r *Repo) FillChanges(ctx context.Context, commits []Snapshot, filled func(*Snapshot)) error {
	if len(commits) == 0 {
		return nil
	}
	var input strings.Builder
	for _, commit := range slices.Backward(commits) {
		input.WriteString(string(commit.ID) + "\n")
	}
	cmd := r.command("--no-replace-objects", "diff-tree", "--stdin", "--always", "--root", "-r", "-c", "-z", "--raw", "--no-abbrev", "--no-renames")
	cmd.Stdin = strings.NewReader(input.String())
	cmd.Env = append(cmd.Env, "GIT_FLUSH=0")
	process, err := cmd.Start(ctx)
	if err != nil {
		return err
	}
	err = readChanges(bufio.NewReaderSize(process.Out, pipeBuffer), commits, filled)
	if err != nil && !errors.Is(err, io.EOF) {
		process.Kill()
		return err
	}
	return cmp.Or(process.Wait(), err)
}

func readChanges(out *bufio.Reader, commits []Snapshot, filled func(*Snapshot)) error {
	next := func() (string, error) {
		field, err := out.ReadString(0)
		return strings.TrimSuffix(field, "\x00"), err
	}
	for i := range slices.Backward(commits) {
		commit := &commits[i]
		if id, err := next(); err != nil {
			return err
		} else if ID(id) != commit.ID {
			return unexpected("diff-tree", id)
		}
		for first, _ := out.Peek(1); string(first) == ":"; first, _ = out.Peek(1) {
			meta, _ := next()
			path, err := next()
			if err != nil {
				return err
			}
			fields := strings.Fields(strings.TrimLeft(meta, ":")) // a mode for each side, an id for each side, a status
			sides := len(fields) / 2
			if sides < 2 {
				return unexpected("diff-tree", meta)
			}
			side := func(i int) Entry { return Entry{path, Mode(fields[i]), ID(fields[sides+i])} }
			if commit.ByParent == nil {
				commit.ByParent = make([][]Change, sides-1)
			}
			if len(commit.ByParent) != sides-1 {
				return unexpected("diff-tree", meta)
			}
			for parent, changes := range commit.ByParent {
				commit.ByParent[parent] = append(changes, Change{Old: side(parent), New: side(sides - 1)})
			}
		}
		filled(commit)
	}
	return nil
}
