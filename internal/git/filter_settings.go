package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"devtool/internal/run"
	"devtool/internal/store"
)

// Our filter is set in the clone's own config and info/attributes, which no
// commit, clone or archive carries along.
const (
	filterName       = "devtool"
	filterKey        = "filter." + filterName + ".process"
	filterBlockStart = "# >>> devtool: files with redacted values; remove with `devtool hooks uninstall`\n"
	filterBlockEnd   = "# <<< devtool\n"
)

// filterCommand outlives the binary that it names. Git dies when a filter does
// not answer, so without devtool the shell answers, as one that can do nothing.
func filterCommand(binary string) string {
	return "devtool=" + run.Quote(filepath.ToSlash(binary)) + `; [ -x "$devtool" ] || devtool=devtool; ` +
		`"$devtool" redact filter || case $? in 2|126|127) ` +
		`printf '0016git-filter-server\n000eversion=2\n00000000'; while read -r line; do :; done;; esac`
}

func (r *Repo) attributesFile() string { return filepath.Join(r.CommonDir, "info", "attributes") }

// readAttributes splits info/attributes into the user's lines and our block.
func (r *Repo) readAttributes() (theirs, ours string, err error) {
	data, err := os.ReadFile(r.attributesFile())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", "", err
	}
	before, rest, found := strings.Cut(string(data), filterBlockStart)
	block, after, closed := strings.Cut(rest, filterBlockEnd)
	if !found || !closed {
		return string(data), "", nil
	}
	return before + after, block, nil
}

// HasFilter reports whether any path has our filter.
func (r *Repo) HasFilter() (bool, error) {
	_, ours, err := r.readAttributes()
	return ours != "", err
}

// SetFilter gives exactly these paths the filter that binary serves. A path has
// one filter only, so it leaves out, and returns, those that have another.
func (r *Repo) SetFilter(ctx context.Context, binary string, paths []string) (others map[string]string, err error) {
	unlock, err := store.Lock(ctx, filepath.Join(r.StateDir(), "filter.lock"))
	if err != nil {
		return nil, err
	}
	defer unlock()
	theirs, before, err := r.readAttributes()
	if err != nil {
		return nil, err
	}
	attributes, err := r.attributesOf(ctx, theirs, paths)
	if err != nil {
		return nil, err
	}
	var block strings.Builder
	others = map[string]string{}
	for _, path := range paths {
		if other := attributes[path].filter; other != "" {
			others[path] = other
		} else {
			block.WriteString(attributeLine(path, attributes[path]))
		}
	}
	if block.Len() == 0 {
		return others, r.removeFilter(ctx, theirs, before)
	}
	if err := r.defineFilter(ctx, binary); err != nil || block.String() == before {
		return others, err
	}
	if theirs != "" && !strings.HasSuffix(theirs, "\n") {
		theirs += "\n"
	}
	return others, r.writeAttributes(theirs + filterBlockStart + block.String() + filterBlockEnd)
}

func (r *Repo) defineFilter(ctx context.Context, binary string) error {
	defined, err := r.Config(ctx, filterKey)
	if err != nil || defined == filterCommand(binary) {
		return err
	}
	return r.SetLocalConfig(ctx, filterKey, filterCommand(binary))
}

func (r *Repo) removeFilter(ctx context.Context, theirs, ours string) error {
	if ours == "" {
		return nil
	}
	if err := r.writeAttributes(theirs); err != nil {
		return err
	}
	return r.SetLocalConfig(ctx, filterKey, "")
}

func (r *Repo) writeAttributes(text string) error {
	file := r.attributesFile()
	if text == "" {
		return os.Remove(file)
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return store.WriteFile(file, []byte(text), store.ModeOr(file, 0o644))
}

// attributeLine names one path and no other. It also takes away a diff driver,
// since git hands a textconv the working file itself, past any filter.
func attributeLine(path string, a attributes) string {
	var pattern strings.Builder
	for _, b := range []byte(path) {
		switch {
		case strings.IndexByte(`*?[`, b) >= 0:
			pattern.WriteString(`\\` + string(b))
		case b == '\\':
			pattern.WriteString(`\\\\`)
		case b < ' ' || b == '"':
			fmt.Fprintf(&pattern, `\%03o`, b)
		default:
			pattern.WriteByte(b)
		}
	}
	line := `"/` + pattern.String() + `" filter=` + filterName
	if !a.neverDiffed {
		line += " !diff"
	}
	return line + "\n"
}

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
