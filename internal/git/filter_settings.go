package git

import (
	"bytes"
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

// AttributesFile is where the filter's paths are listed.
func (r *Repo) AttributesFile() string { return filepath.Join(r.CommonDir, "info", "attributes") }

// readAttributes splits info/attributes into the user's lines and our block.
func (r *Repo) readAttributes() (theirs, ours string, err error) {
	data, err := os.ReadFile(r.AttributesFile())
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
	r.noteFilteredClone(ctx, true)
	return r.SetLocalConfig(ctx, filterKey, filterCommand(binary))
}

func (r *Repo) removeFilter(ctx context.Context, theirs, ours string) error {
	if ours == "" {
		return nil
	}
	if err := r.writeAttributes(theirs); err != nil {
		return err
	}
	r.noteFilteredClone(ctx, false)
	return r.SetLocalConfig(ctx, filterKey, "")
}

func (r *Repo) writeAttributes(text string) error {
	file := r.AttributesFile()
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

// StageAsWorkingFile stages content as `git add` would if the working file held
// it, with line ends converted, but past our filter.
func (r *Repo) StageAsWorkingFile(ctx context.Context, path string, content []byte) error {
	id, err := r.feed(ctx, bytes.NewReader(content), "-c", filterKey+"=", "hash-object", "-w", "--stdin", "--path", path)
	if err != nil {
		return err
	}
	mode := ModeFile
	if store.ModeOr(filepath.Join(r.Root, path), 0)&0o100 != 0 {
		mode = ModeExecutable
	}
	return r.command("update-index", "--add", "--cacheinfo", string(mode), string(id), path).Run(ctx)
}
