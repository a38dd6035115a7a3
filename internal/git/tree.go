package git

import (
	"context"
	"strings"
)

// Mode is a tree or index entry's mode, as git spells it.
type Mode string

// The modes of files. An absent side of a Change has none of them.
const (
	ModeFile       Mode = "100644"
	ModeExecutable Mode = "100755"
	ModeSymlink    Mode = "120000"
	ModeSubmodule  Mode = "160000"
)

// Regular reports whether the entry is a file, not a symlink or a submodule.
func (m Mode) Regular() bool { return strings.HasPrefix(string(m), "100") }

// Entry is a file in a tree or the index.
type Entry struct {
	Path string // slash-separated, from the top
	Mode Mode
	ID   ID
}

// Change is one path's difference between two trees. The id of a side that
// does not have the file is Missing.
type Change struct {
	Old, New Entry
}

// Tree lists every file of a commit or tree.
func (r *Repo) Tree(ctx context.Context, id ID) ([]Entry, error) {
	out, err := r.output(ctx, "ls-tree", "-r", "-z", "--full-tree", string(id))
	if err != nil {
		return nil, err
	}
	lines := records(out, "\x00")
	entries := make([]Entry, len(lines))
	for i, line := range lines {
		meta, path, _ := strings.Cut(line, "\t")
		mode, _, ok := strings.Cut(meta, " ")
		if !ok {
			return nil, unexpected("ls-tree", line)
		}
		entries[i] = Entry{path, Mode(mode), ID(meta[strings.LastIndexByte(meta, ' ')+1:])}
	}
	return entries, nil
}

// Diff lists the files that differ between two commits or trees. It pairs no
// renames, so it reads no blob.
func (r *Repo) Diff(ctx context.Context, from, to ID) ([]Change, error) {
	out, err := r.output(ctx, "diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--no-renames", string(from), string(to))
	if err != nil {
		return nil, err
	}
	changes, _, err := parseChanges(records(out, "\x00"))
	return changes, err
}

// parseChanges reads `--raw -z` records until one is not a change, and returns the rest.
func parseChanges(fields []string) (changes []Change, rest []string, err error) {
	for len(fields) > 0 && strings.HasPrefix(fields[0], ":") {
		meta := strings.Split(fields[0][1:], " ") // two modes, two ids and a status
		if len(meta) != 5 {
			return nil, nil, unexpected("diff", fields[0])
		}
		paths := 1
		if strings.ContainsAny(meta[4], "RC") { // a rename or a copy
			paths = 2
		}
		if len(fields) <= paths {
			return nil, nil, unexpected("diff", fields[0])
		}
		changes = append(changes, Change{
			Old: Entry{fields[1], Mode(meta[0]), ID(meta[2])},
			New: Entry{fields[paths], Mode(meta[1]), ID(meta[3])},
		})
		fields = fields[1+paths:]
	}
	return changes, fields, nil
}

// parseChangesByCommit reads the output of `diff-tree --stdin --raw -z`, and gives each change's new side.
func parseChangesByCommit(out []byte) (map[ID][]Entry, error) {
	entries := map[ID][]Entry{}
	for fields := records(out, "\x00"); len(fields) > 0; {
		commit := ID(fields[0])
		changes, rest, err := parseChanges(fields[1:])
		if err != nil {
			return nil, err
		}
		for _, change := range changes {
			entries[commit] = append(entries[commit], change.New)
		}
		fields = rest
	}
	return entries, nil
}

// IsTracked reports whether the index holds path, in any letter case.
func (r *Repo) IsTracked(ctx context.Context, path string) (bool, error) {
	out, err := r.output(ctx, "--no-literal-pathspecs", "ls-files", "-z", "--", ":(top,literal,icase)"+path)
	return len(out) > 0, err
}
