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
		head, err := r.Lookup(ctx, "HEAD")
		if err != nil {
			return nil, err
		}
		if head != "" {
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
	return parseIDs(string(out)), err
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
	return parseIDs(string(out)), err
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
	if err != nil {
		return nil, err
	}
	const width = 3 // the header, the parents and the message
	var commits []Snapshot
	for fields := records(out, "\x00"); len(fields) >= width; fields = fields[width:] {
		id, ok := strings.CutPrefix(strings.TrimSpace(fields[0]), "commit ")
		if !ok {
			return nil, unexpected("rev-list", "a commit without its header")
		}
		commits = append(commits, Snapshot{ID: ID(id), Parents: parseIDs(fields[1]), Message: fields[2]})
	}
	return commits, nil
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
	cmd := r.command("--no-replace-objects", "diff-tree", "--stdin", "--always", "--root",
		"-r", "-c", "-z", "--raw", "--no-abbrev", "--no-renames")
	cmd.Stdin = strings.NewReader(input.String())
	cmd.Env = append(cmd.Env, bufferOutput)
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

// readChanges reads each commit's id and then its changes, which start with a colon.
func readChanges(out *bufio.Reader, commits []Snapshot, filled func(*Snapshot)) error {
	next := func() (string, error) {
		field, err := out.ReadString(0)
		return strings.TrimSuffix(field, "\x00"), err
	}
	atChange := func() bool {
		first, _ := out.Peek(1)
		return string(first) == ":"
	}
	for i := range slices.Backward(commits) {
		commit := &commits[i]
		id, err := next()
		if err != nil {
			return err
		}
		if ID(id) != commit.ID {
			return unexpected("diff-tree", id)
		}
		for atChange() {
			meta, _ := next() // if it fails, so does the path
			path, err := next()
			if err != nil {
				return err
			}
			if !commit.addChange(meta, path) {
				return unexpected("diff-tree", meta)
			}
		}
		filled(commit)
	}
	return nil
}

// addChange reads a record of a combined diff: a mode for each side, an id for
// each side, and a status. The sides are the parents and then the commit.
func (s *Snapshot) addChange(meta, path string) (ok bool) {
	fields := strings.Fields(strings.TrimLeft(meta, ":"))
	sides := len(fields) / 2
	parents := sides - 1
	if parents < 1 {
		return false
	}
	if s.ByParent == nil {
		s.ByParent = make([][]Change, parents)
	}
	if len(s.ByParent) != parents {
		return false
	}
	side := func(i int) Entry { return Entry{path, Mode(fields[i]), ID(fields[sides+i])} }
	for parent, changes := range s.ByParent {
		s.ByParent[parent] = append(changes, Change{Old: side(parent), New: side(parents)})
	}
	return true
}
