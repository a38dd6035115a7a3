package release

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/words"
	"devtool/release/internal/signoff"
)

func checkValidation(ctx context.Context, s *checkState) (outcome, error) {
	name := s.checklistPath()
	named := s.settings.Checklist != "" && s.isSet("checklist")
	if named && !s.files.Has(name) {
		return outcome{}, errs.Errorf("%s has no %s", s.ref, name).WithHint("commit it, or correct release.checklist")
	}
	if !s.files.Has(name) {
		return skip("no checklist; commit a Markdown task list as %s", name), nil
	}
	items, err := s.checklist()
	if err != nil {
		return outcome{}, err
	}
	record, err := s.committedRecord()
	if err != nil {
		return outcome{}, err
	}
	hint := fmt.Sprintf("try it, run `devtool release signoff %s`, and commit the record", s.version)
	if _, err := os.Stat(filepath.Join(s.repo.Root, s.recordPath())); err == nil && record.Signoffs == nil {
		hint = fmt.Sprintf("%s is not part of %s: commit it, and release that commit", s.recordPath(), s.ref)
	}
	var o outcome
	var signers []string
	changes := s.newCodeChanges()
	for _, item := range items {
		signed, ok := record.For(item)
		if !ok || !s.version.Is(record.Release) {
			o.failAt(name, item.Line, fmt.Sprintf("not signed off for %s: %s", s.version, item.Text), hint)
			continue
		}
		changed, err := changes.since(ctx, signed)
		if err != nil {
			return outcome{}, err
		}
		if changed != "" {
			message := fmt.Sprintf("%s changed after %s signed off at %s: %s", changed, signed.By, signed.Commit.Short(), item.Text)
			o.failAt(name, item.Line, message, hint)
		}
		signers = appendNew(signers, signed.By)
	}
	all := words.Count(len(items), "item")
	good := all + " signed off by " + strings.Join(signers, ", ")
	return o.withSummary(good, fmt.Sprintf("%d of %s not signed off for this code", o.failures(), all)), nil
}

// committedRecord is empty when the commit has none.
func (c *candidate) committedRecord() (signoff.Record, error) {
	if !c.files.Has(c.recordPath()) {
		return signoff.Record{}, nil
	}
	text, err := c.files.Read(c.recordPath())
	if err != nil {
		return signoff.Record{}, err
	}
	return signoff.Decode(c.recordPath(), text)
}

func (c *candidate) checklistPath() string { return path.Clean(filepath.ToSlash(c.settings.Checklist)) }

func (c *candidate) recordPath() string {
	return path.Join(signoff.Folder(c.checklistPath()), c.recordFolder(), "v"+c.version.String()+".json")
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

// recordFolder keeps apart the records of packages that reach the same version.
// With release.tag_prefix there is one series, whose records have always been at the top.
func (c *candidate) recordFolder() string {
	if c.series.Prefix != "" {
		return "."
	}
	return c.series.Dir
}
