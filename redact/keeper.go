package redact

import (
	"fmt"
	"io"
	"path/filepath"
	"time"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact/internal/content"
	"devtool/redact/internal/kept"
	"devtool/redact/internal/rewrite"
)

// maxKeptText is the largest file in which values get a place. Those of a larger
// one are kept too, but only `restore --aside` gives them back.
const maxKeptText = 64 << 20

// messagePath is the name that the values of commit messages are kept under.
const messagePath = ".git/COMMIT_EDITMSG"

func valueStore(repo *git.Repo) kept.Store {
	return kept.Store{Path: filepath.Join(repo.StateDir(), "values.json")}
}

// keeper is one change to the clone's kept values.
type keeper struct {
	*worker
	values *kept.Values
	// spared is the worktree whose files are left as they are, or nil.
	spared *git.Repo

	opened    map[string]bool
	checkouts []checkout // nil until a kept file is opened
	copies    []workingCopy
	warnings  []report.Finding

	// These are nil until a renamed file is met.
	lineages map[string][]string // the names that have had each
	staged   map[string]git.ID
}

// keep saves what change learns, and brings the other worktrees along.
func (w *worker) keep(spared *git.Repo, change func(*keeper) error) (warnings []report.Finding, err error) {
	k := &keeper{worker: w, spared: spared, opened: map[string]bool{}}
	var outdated []workingCopy
	err = valueStore(w.repo).Update(w.ctx, func(values *kept.Values) error {
		k.values = values
		if err := change(k); err != nil {
			return err
		}
		outdated = k.emptyOutdatedCopies()
		return nil
	})
	k.refill(outdated, err == nil)
	if err != nil {
		return nil, fmt.Errorf("cannot keep the values, so nothing was redacted: %w", err)
	}
	return k.warnings, nil
}

// file opens a path's values for change.
func (k *keeper) file(path string) (*kept.File, error) {
	if err := k.ctx.Err(); err != nil {
		return nil, err
	}
	file, err := k.values.File(path)
	if err != nil || k.opened[path] {
		return file, err
	}
	k.opened[path] = true
	if !k.values.Has(path) {
		return file, nil
	}
	return file, k.noteCopies(path, file)
}

// redaction is one text that was rewritten.
type redaction struct {
	path          string
	before, after source // nil for a message, whose values have no place to go back to
	replacements  []rewrite.Replacement
	matches       inventory
	when          time.Time
	removed       []string // the files that went as this one came, where that is not dealt with yet
}

func (k *keeper) learn(r redaction) error {
	file, err := k.file(r.path)
	if err != nil {
		return err
	}
	learned := kept.Redaction{When: r.when}
	if learned.After, err = wholeText(r.after); err != nil {
		return err
	}
	if learned.Before, err = wholeText(r.before); err != nil {
		return err
	}
	if err := k.followRename(r.path, learned.Before, r.removed); err != nil {
		return err
	}
	for _, replacement := range r.replacements {
		learned.Values = append(learned.Values, kept.ValueOf(replacement))
	}
	digests := make([]string, len(r.matches.listed))
	for i, o := range r.matches.listed {
		digests[i] = o.digest()
	}
	file.AddDigests(digests)
	file.Learn(learned)
	return k.shareValues(r.path, file)
}

// wholeText reads a text as rules see it. It gives nil for one over maxKeptText.
func wholeText(open source) ([]byte, error) {
	if open == nil {
		return nil, nil
	}
	reader, size, err := open()
	if err != nil || size > maxKeptText {
		return nil, err
	}
	data, err := io.ReadAll(reader)
	return content.Decode(data), err
}

// hide is kept.File.Hide for whole files, in their own encoding.
func hide(file *kept.File, working, staged []byte) []byte {
	return content.Convert(working, func(text []byte) []byte { return file.Hide(text, content.Decode(staged)) })
}

// fill does the same for Fill.
func fill(filler func([]byte) kept.Filled, data []byte) (filled kept.Filled) {
	converted := content.Convert(data, func(text []byte) []byte {
		filled = filler(text)
		return filled.Text
	})
	filled.Text = converted
	return filled
}

func pin(file *kept.File, data []byte) { file.Pin(content.Decode(data)) }
