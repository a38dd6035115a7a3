package release

import (
	"context"
	"strings"

	"devtool/internal/git"
	"devtool/internal/words"
	"devtool/release/internal/signoff"
)

// codeChanges tells whether the code has changed since a sign-off.
type codeChanges struct {
	*candidate
	isCode      func(path string) bool
	fingerprint string
	byCommit    map[git.ID]string // what since has found
}

func (c *candidate) newCodeChanges() codeChanges {
	ignored := git.NewPathSet(c.settings.SignoffIgnore)
	checklist := c.checklistPath()
	records := signoff.Folder(checklist) + "/"
	isCode := func(path string) bool {
		return path != checklist && !strings.HasPrefix(path, records) && !ignored.Has(path)
	}
	return codeChanges{c, isCode, signoff.Fingerprint(c.files.Entries, isCode), map[git.ID]string{}}
}

// since words what has changed, or gives "".
func (c codeChanges) since(ctx context.Context, signed signoff.Signoff) (string, error) {
	if changed, ok := c.byCommit[signed.Commit]; ok || signed.Tree == c.fingerprint {
		return changed, nil
	}
	then, err := c.repo.Lookup(ctx, string(signed.Commit)+"^{commit}")
	if err != nil || then == "" || then != signed.Commit { // a record that names "HEAD" vouches for nothing
		return "code", err
	}
	changes, err := c.repo.Diff(ctx, then, c.commit)
	var paths []string
	for _, change := range changes {
		if c.isCode(change.New.Path) {
			paths = append(paths, change.New.Path)
		}
	}
	if len(paths) > 0 {
		c.byCommit[then] = "code (" + words.Sample(paths, maxNamed) + ")"
	}
	return c.byCommit[then], err
}
