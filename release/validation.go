package release

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/words"
	"devtool/release/internal/signoff"
)

func checkValidation(ctx context.Context, s *survey) (outcome, error) {
	name := s.checklistPath()
	if !s.files.Has(name) {
		return skip("no checklist; commit a Markdown task list as %s", name), nil
	}
	items, err := s.checklist()
	if err != nil {
		return outcome{}, err
	}
	var record signoff.Record
	if s.files.Has(s.recordPath()) {
		text, err := s.files.Read(s.recordPath())
		if err == nil {
			record, err = signoff.Decode(s.recordPath(), text)
		}
		if err != nil {
			return outcome{}, err
		}
	}
	hint := fmt.Sprintf("try it, run `devtool release signoff %s`, and commit the record", s.version)
	if _, err := os.Stat(filepath.Join(s.repo.Root, s.recordPath())); err == nil && record.Signoffs == nil {
		hint = fmt.Sprintf("%s is not part of %s: commit it, and release that commit", s.recordPath(), s.ref)
	}
	var o outcome
	var signers []string
	drift := s.newDrift()
	for _, item := range items {
		signed, ok := record.For(item)
		if !ok || !s.version.Is(record.Release) {
			o.failAt(name, item.Line, fmt.Sprintf("not signed off for %s: %s", s.version, item.Text), hint)
			continue
		}
		changed, err := drift.since(ctx, signed)
		if err != nil {
			return outcome{}, err
		}
		if changed != "" {
			o.failAt(name, item.Line, fmt.Sprintf("%s changed after %s signed off at %s: %s", changed, signed.By, signed.Commit.Short(), item.Text), hint)
		}
		signers = appendNew(signers, signed.By)
	}
	all := words.Count(len(items), "item")
	return o.summed(all+" signed off by "+strings.Join(signers, ", "), fmt.Sprintf("%d of %s not signed off for this code", o.failures(), all)), nil
}

func (c *candidate) checklistPath() string { return path.Clean(filepath.ToSlash(c.settings.Checklist)) }

func (c *candidate) recordPath() string {
	return path.Join(signoff.Folder(c.checklistPath()), "v"+c.version.String()+".json")
}

// checklist reads the commit's checklist, which must exist.
func (c *candidate) checklist() ([]signoff.Item, error) {
	text, err := c.files.Read(c.checklistPath())
	if err != nil {
		return nil, err
	}
	items := signoff.Items(text)
	if len(items) == 0 {
		return nil, errs.Errorf("%s has no tasks", c.checklistPath()).WithHint("write each as \"- [ ] what to try\"")
	}
	return items, c.requireVersion()
}

// drift tells whether the code has changed since a sign-off.
type drift struct {
	*candidate
	isCode      func(path string) bool
	fingerprint string
	known       map[git.ID]string
}

func (c *candidate) newDrift() drift {
	ignored, checklist := git.NewPathSet(c.settings.SignoffIgnore), c.checklistPath()
	records := signoff.Folder(checklist) + "/"
	isCode := func(path string) bool {
		return path != checklist && !strings.HasPrefix(path, records) && !ignored.Has(path)
	}
	return drift{c, isCode, signoff.Fingerprint(c.files.Entries, isCode), map[git.ID]string{}}
}

// since words what has changed, or gives "".
func (d drift) since(ctx context.Context, signed signoff.Signoff) (string, error) {
	if changed, ok := d.known[signed.Commit]; ok || signed.Tree == d.fingerprint {
		return changed, nil
	}
	then, err := d.repo.Lookup(ctx, string(signed.Commit)+"^{commit}")
	if err != nil || then == "" || then != signed.Commit { // a record that names "HEAD" vouches for nothing
		return "code", err
	}
	changes, err := d.repo.Diff(ctx, then, d.commit)
	var paths []string
	for _, change := range changes {
		if d.isCode(change.New.Path) {
			paths = append(paths, change.New.Path)
		}
	}
	if len(paths) > 0 {
		d.known[then] = "code (" + some(paths) + ")"
	}
	return d.known[then], err
}
