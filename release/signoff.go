package release

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/store"
	"devtool/internal/textfile"
	"devtool/internal/words"
	"devtool/release/internal/signoff"
)

// Checklist is the manual checklist of one version, ready to be signed.
type Checklist struct {
	Subject Subject
	Record  string // the file that Sign writes, from the top of the worktree
	Items   []Item
	// Tagged names the version's tag if it has one: that commit can never hold the record.
	Tagged string

	candidate *candidate
	changes   codeChanges
	tasks     []signoff.Item
	by        string
}

// Item is one thing to try.
type Item struct {
	Section  string `json:"section"`
	Text     string `json:"text"`
	SignedBy string `json:"signed_by"` // "" until it is signed off for this code
}

// OpenChecklist reads the checklist of a commit, HEAD by default, and what the
// worktree's record says of it. by is who signs; by default git's user.
func OpenChecklist(ctx context.Context, repo *git.Repo, cfg *config.Config, target Target, by string) (*Checklist, error) {
	if repo == nil || cfg == nil {
		return nil, errNoProject
	}
	if err := repo.RequireWorktree(); err != nil {
		return nil, err
	}
	target.Ref = cmp.Or(target.Ref, "HEAD")
	objects := repo.Objects(ctx)
	defer objects.Close()
	c, err := resolve(ctx, repo, objects, cfg, target)
	if err != nil {
		return nil, err
	}
	if !c.files.Has(c.checklistPath()) {
		return nil, errs.Errorf("%s has no %s", c.ref, c.checklistPath()).WithHint("commit a Markdown task list there, or set release.checklist")
	}
	if !c.version.Known() {
		return nil, errs.Errorf("%w", c.requireVersion()).WithHint("name it, as in `devtool release signoff 1.2.3`")
	}
	tag, _ := c.tag()
	l := &Checklist{
		Subject:   c.subject(),
		Record:    c.recordPath(),
		Tagged:    tag.Name,
		candidate: c,
		changes:   c.newCodeChanges(),
		by:        strings.TrimSpace(by),
	}
	if l.tasks, err = c.checklist(); err != nil {
		return nil, err
	}
	record, err := l.load()
	if err != nil {
		return nil, err
	}
	for _, task := range l.tasks {
		signer, err := l.validSigner(ctx, record, task)
		if err != nil {
			return nil, err
		}
		l.Items = append(l.Items, Item{Section: task.Section, Text: task.Text, SignedBy: signer})
	}
	return l, nil
}

// validSigner is who signed off a task, or "" if nobody did or the code has changed since.
func (l *Checklist) validSigner(ctx context.Context, record signoff.Record, task signoff.Item) (string, error) {
	signed, ok := record.For(task)
	if !ok {
		return "", nil
	}
	changed, err := l.changes.since(ctx, signed)
	if err != nil || changed != "" {
		return "", err
	}
	return signed.By, nil
}

// Unsigned lists the indexes of the items that are still open.
func (l *Checklist) Unsigned() (indexes []int) {
	for i, item := range l.Items {
		if item.SignedBy == "" {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Ready fails unless there is someone to sign, and the worktree's code is the
// commit's: otherwise what was tried is not what the record would name.
func (l *Checklist) Ready(ctx context.Context) (err error) {
	repo := l.candidate.repo
	if l.by == "" {
		if l.by, err = repo.Author(ctx); err != nil {
			return errs.Errorf("git does not know who you are").WithHint("set user.name and user.email, or pass --by NAME")
		}
	}
	if l.candidate.commit != l.candidate.head {
		return nil
	}
	status, err := repo.Status(ctx)
	if err != nil {
		return err
	}
	changed := slices.DeleteFunc(status.Changed, func(path string) bool { return !l.changes.isCode(path) })
	if len(changed) > 0 {
		files := words.Sample(changed, maxNamed)
		return errs.Refusef("uncommitted changes to %s: what you try is not commit %s", files, l.Subject.Commit.Short()).
			WithHint("commit or stash them first")
	}
	return nil
}

// Sign records the items at the given indexes, once the list is Ready.
func (l *Checklist) Sign(ctx context.Context, indexes ...int) error {
	unlock, err := store.Lock(ctx, filepath.Join(l.candidate.repo.StateDir(), "signoff.lock"))
	if err != nil {
		return err
	}
	defer unlock()
	record, err := l.load()
	if err != nil {
		return err
	}
	signed := signoff.Signoff{By: l.by, At: time.Now().UTC().Truncate(time.Second), Commit: l.Subject.Commit, Tree: l.changes.fingerprint}
	for _, i := range indexes {
		record.Set(l.tasks[i], signed)
		l.Items[i].SignedBy = l.by
	}
	data, err := record.Encode()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(l.path()), 0o755)
	}
	if err != nil {
		return err
	}
	return store.WriteFile(l.path(), data, 0o644)
}

func (l *Checklist) path() string { return filepath.Join(l.candidate.repo.Root, l.Record) }

func (l *Checklist) load() (record signoff.Record, err error) {
	// A cloned repository could link the record to any file of the user's.
	for at := l.Record; at != "."; at = filepath.Dir(at) {
		if info, err := os.Lstat(filepath.Join(l.candidate.repo.Root, at)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return record, errs.Errorf("%s is a symlink", at).WithHint("sign-offs are only written inside the repository: remove it")
		}
	}
	empty := signoff.Record{Release: l.Subject.Version}
	text, _, err := textfile.Read(l.path())
	if errors.Is(err, fs.ErrNotExist) {
		return empty, nil
	}
	if err != nil {
		return record, err
	}
	record, err = signoff.Decode(l.Record, text)
	if err == nil && !l.candidate.version.Is(record.Release) { // a copy of another version's
		return empty, nil
	}
	return record, err
}
