package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// attributes is what the user and the team have set for a path.
type attributes struct {
	filter      string
	neverDiffed bool
}

// OtherFilters names the filter, such as lfs, of each path that has one besides ours.
func (r *Repo) OtherFilters(ctx context.Context, paths []string) (map[string]string, error) {
	theirs, _, err := r.readAttributes()
	if err != nil {
		return nil, err
	}
	all, err := r.attributesOf(ctx, theirs, paths)
	others := map[string]string{}
	for path, a := range all {
		if a.filter != "" {
			others[path] = a.filter
		}
	}
	return others, err
}

// attributesOf asks git what would hold without our block, which outranks all
// else. So it asks in an empty git folder that has only the user's own lines.
func (r *Repo) attributesOf(ctx context.Context, ownLines string, paths []string) (map[string]attributes, error) {
	if len(paths) == 0 || r.Root == "" {
		return nil, nil
	}
	dir, err := emptyGitDir(ownLines)
	defer os.RemoveAll(dir)
	if err != nil {
		return nil, err
	}
	cmd := r.command("check-attr", "-z", "--stdin", "filter", "diff")
	cmd.Unset, cmd.Env = locationVariables, []string{"GIT_DIR=" + dir, "GIT_WORK_TREE=" + r.Root}
	cmd.Stdin = strings.NewReader(strings.Join(paths, "\x00") + "\x00")
	out, err := cmd.Output(ctx)
	all := map[string]attributes{}
	for fields := records(out, "\x00"); len(fields) >= 3; fields = fields[3:] {
		path, name, value := fields[0], fields[1], fields[2]
		a := all[path]
		switch {
		case name == "diff":
			a.neverDiffed = value == "unset"
		case value != "unspecified" && value != "unset" && value != filterName:
			a.filter = value
		}
		all[path] = a
	}
	return all, err
}

func emptyGitDir(attributes string) (string, error) {
	dir, err := os.MkdirTemp("", "devtool-")
	if err != nil {
		return "", err
	}
	return dir, errors.Join(
		os.Mkdir(filepath.Join(dir, "objects"), 0o700),
		os.Mkdir(filepath.Join(dir, "refs"), 0o700),
		os.Mkdir(filepath.Join(dir, "info"), 0o700),
		os.WriteFile(filepath.Join(dir, "HEAD"), []byte("ref: refs/heads/main\n"), 0o600),
		os.WriteFile(filepath.Join(dir, "info", "attributes"), []byte(attributes), 0o600),
	)
}
