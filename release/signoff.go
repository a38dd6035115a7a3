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

	codeChanges codeChanges
	tasks       []signoff.Item
	by          string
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
	if err := repo.RequireWorktree(); err != nil {
		return nil, err
	}
	target.Ref = cmp.Or(target.Ref, "HEAD")
	objects := repo.Objects(ctx)
	defer objects.Close()
	c, err := resolve(ctx, repo, objects, cfg.Release, target)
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
	l := &Checklist{Subject: Subject{Version: c.version.String(), Commit: c.commit, Ref: c.ref}, Record: c.recordPath(), Tagged: tag.Name,
		codeChanges: c.newCodeChanges(), by: strings.TrimSpace(by)}
	if l.tasks, err = c.checklist(); err != nil {
		return nil, err
	}
	record, err := l.load()
	if err != nil {
		return nil, err
	}
	for _, task := range l.tasks {
		item := Item{Section: task.Section, Text: task.Text}
		if signed, ok := record.For(task); ok {
			if changed, err := l.codeChanges.since(ctx, signed); err != nil {
				return nil, err
			} else if changed == "" {
				item.SignedBy = signed.By
			}
		}
		l.Items = append(l.Items, item)
	}
	return l, nil
}

// Ready fails unless there is someone to sign, and the worktree's code is the
// commit's: otherwise what was tried is not what the record would name.
func (l *Checklist) Ready(ctx context.Context) (err error) {
	repo := l.codeChanges.repo
	if l.by == "" {
		if l.by, err = repo.Author(ctx); err != nil {
			return errs.Errorf("git does not know who you are").WithHint("set user.name and user.email, or pass --by NAME")
		}
	}
	if l.codeChanges.commit != l.codeChanges.head {
		return nil
	}
	status, err := repo.Status(ctx)
	if changed := slices.DeleteFunc(status.Changed, func(path string) bool { return !l.codeChanges.isCode(path) }); len(changed) > 0 {
		return errs.Refusef("uncommitted changes to %s: what you try is not commit %s", words.Sample(changed, maxNamed), l.codeChanges.commit.Short()).
			WithHint("commit or stash them first")
	}
	return err
}

// Sign records the items at the given indexes, once the list is Ready.
func (l *Checklist) Sign(ctx context.Context, indexes ...int) error {
	unlock, err := store.Lock(ctx, filepath.Join(l.codeChanges.repo.StateDir(), "signoff.lock"))
	if err != nil {
		return err
	}
	defer unlock()
	record, err := l.load()
	if err != nil {
		return err
	}
	for _, i := range indexes {
		record.Set(l.tasks[i], signoff.Signoff{By: l.by, At: time.Now().UTC().Truncate(time.Second), Commit: l.codeChanges.commit, Tree: l.codeChanges.fingerprint})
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

func (l *Checklist) path() string { return filepath.Join(l.codeChanges.repo.Root, l.Record) }

func (l *Checklist) load() (record signoff.Record, err error) {
	// A cloned repository could link the record to any file of the user's.
	for at := l.Record; at != "."; at = filepath.Dir(at) {
		if info, err := os.Lstat(filepath.Join(l.codeChanges.repo.Root, at)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return record, errs.Errorf("%s is a symlink", at).WithHint("sign-offs are only written inside the repository: remove it")
		}
	}
	text, _, err := textfile.Read(l.path())
	if err == nil {
		record, err = signoff.Decode(l.Record, text)
	}
	if errors.Is(err, fs.ErrNotExist) || err == nil && !l.codeChanges.version.Is(record.Release) { // or a copy of another version's
		return signoff.Record{Release: l.Subject.Version}, nil
	}
	return record, err
}
