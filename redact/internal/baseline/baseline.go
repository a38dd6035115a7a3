// Package baseline keeps the file of accepted findings: one line for each,
// with no line number, so that it survives moved code and merges.
package baseline

import (
	"encoding/hex"
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/store"
	"devtool/internal/textfile"
)

const (
	versionLine = "# devtool baseline, version 1"
	header      = versionLine + "\n# Each line accepts one finding: path, rule, digest. Rewrite it with\n" +
		"# `devtool redact scan --write-baseline`. A COMMIT:PATH comes from `history --write-baseline`.\n"
)

// Entry is one accepted finding.
type Entry struct {
	Path, Rule, Digest string
	// Commit, if set, is the one commit that the entry holds for. Its message has the Path "".
	Commit string
}

// Digest spells a value's hash. Of a value that could be guessed it keeps 12
// bits: enough to notice that it changed, far too few to confirm a guess.
func Digest(hash []byte, guessable bool) string {
	if guessable {
		return hex.EncodeToString(hash[:2])[:3]
	}
	return hex.EncodeToString(hash[:8])
}

// Baseline says how many times each entry is accepted.
type Baseline map[Entry]int

// Entries lists each entry as many times as it is accepted.
func (b Baseline) Entries() (entries []Entry) {
	for entry, n := range b {
		entries = append(entries, slices.Repeat([]Entry{entry}, n)...)
	}
	return entries
}

// OfCommits returns the entries that hold for one commit.
func (b Baseline) OfCommits() Baseline {
	some := maps.Clone(b)
	maps.DeleteFunc(some, func(e Entry, _ int) bool { return e.Commit == "" })
	return some
}

// Load reads the file. A missing one accepts nothing.
func Load(path string) (Baseline, error) {
	return LoadWith(path, func(path string) ([]byte, error) {
		text, _, err := textfile.Read(path)
		return text, err
	})
}

// LoadWith is Load for a file that need not be on disk.
func LoadWith(path string, read func(path string) ([]byte, error)) (Baseline, error) {
	text, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return decode(string(text), path)
}

func decode(text, path string) (Baseline, error) {
	accepted := Baseline{}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "# devtool baseline, version") && line != versionLine {
			return nil, errs.Errorf("%s:%d: this devtool reads version 1 only", path, i+1).WithHint("upgrade devtool")
		}
		if line == "" || line[0] == '#' {
			continue
		}
		entry, ok := parse(line)
		if !ok {
			return nil, errs.Errorf("%s:%d: not a baseline entry", path, i+1).
				WithHint("after a merge, keep both sides' lines and delete the markers")
		}
		accepted[entry]++
	}
	return accepted, nil
}

func parse(line string) (Entry, bool) {
	fields := strings.Fields(line)
	if len(fields) != 3 {
		return Entry{}, false
	}
	commit, escapedPath := cutCommit(fields[0])
	path, pathErr := url.PathUnescape(escapedPath)
	rule, ruleErr := url.PathUnescape(fields[1])
	return Entry{path, rule, strings.ToLower(fields[2]), commit}, pathErr == nil && ruleErr == nil
}

// cutCommit splits COMMIT:PATH. To 0.1.0 that is the name of a file, so it can still read the baseline.
func cutCommit(place string) (commit, path string) {
	const sha1Digits, sha256Digits = 40, 64
	commit, path, found := strings.Cut(place, ":")
	isID := len(commit) == sha1Digits || len(commit) == sha256Digits
	if !found || !isID || strings.Trim(commit, "0123456789abcdef") != "" {
		return "", place
	}
	return commit, path
}

// Write replaces the file.
func Write(path string, entries []Entry) error {
	return store.WriteFile(path, []byte(encode(entries)), store.ModeOr(path, 0o644))
}

func encode(entries []Entry) string {
	lines := make([]string, len(entries))
	for i, e := range entries {
		place := strings.ReplaceAll(url.PathEscape(e.Path), "%2F", "/")
		if e.Commit != "" {
			place = e.Commit + ":" + place
		}
		lines[i] = place + " " + url.PathEscape(e.Rule) + " " + e.Digest + "\n"
	}
	slices.Sort(lines)
	return header + strings.Join(lines, "")
}
