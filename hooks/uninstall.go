package hooks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"devtool/internal/git"
	"devtool/internal/store"
)

// Uninstall takes our hooks out, and gives back the earlier ones byte for byte.
func Uninstall(ctx context.Context, repo *git.Repo) (changes Changes, err error) {
	s, unlock, err := lockHookFolder(ctx, repo)
	if err != nil {
		return changes, err
	}
	defer unlock()
	if err := s.requireFolder(); err != nil && !s.guardedGlobally(ctx, prePush) {
		return changes, err
	}
	for _, name := range Names() {
		if err := s.uninstall(name, &changes); err != nil {
			return changes, fmt.Errorf("cannot remove the %s hook: %w", name, err)
		}
	}
	if err := s.giveBack(&changes); err != nil {
		return changes, err
	}
	if err := ClearIdleMark(repo); err != nil {
		return changes, err
	}
	if err := s.leaveLefthook(ctx, &changes); err != nil {
		return changes, err
	}
	outsideClone := s.shared && filepath.IsAbs(repo.Display(s.dir))
	switch {
	case s.guardedGlobally(ctx, prePush):
		changes.Notes = append(changes.Notes, "the global hooks still guard this repository; `devtool hooks uninstall --global` removes those")
	case outsideClone && len(changes.Files) > 0:
		changes.Notes = append(changes.Notes, "the hooks' folder is shared: any other repository that uses it is unguarded now too")
	}
	return changes, repo.SetLocalConfig(ctx, pathKey, "")
}

func (s hookFolder) uninstall(name string, changes *Changes) error {
	if s.husky != "" {
		if err := s.removeBlock(filepath.Join(s.husky, name), madeHeader, changes); err != nil {
			return err
		}
	}
	if err := s.dropDisplaced(name); err != nil {
		return err
	}
	return s.removeBlock(filepath.Join(s.dir, name), madeHeader, changes)
}

// removeBlock also removes the file, when all that is left is our header.
func (s hookFolder) removeBlock(path, header string, changes *Changes) error {
	before, _, after, found := splitBlock(contents(path))
	if !found {
		return nil
	}
	if before+after == inLineEndsOf(before, header) {
		return s.record(path, os.Remove(path), changes)
	}
	return s.record(path, store.WriteFile(path, []byte(before+after), store.ModeOr(path, 0o755)), changes)
}

// giveBack empties the folder of earlier hooks. It overwrites nothing.
func (s hookFolder) giveBack(changes *Changes) error {
	entries, err := os.ReadDir(s.earlierDir())
	if err != nil {
		if !exists(s.earlierDir()) {
			return nil
		}
		return err
	}
	for _, entry := range entries {
		from, to := filepath.Join(s.earlierDir(), entry.Name()), filepath.Join(s.dir, entry.Name())
		link, _ := os.Readlink(from)
		switch {
		case link == s.helperLink(entry.Name()), exists(to) && generatedBy(contents(from)) != "":
			err = os.Remove(from)
		case exists(to):
			to = unusedName(to)
			changes.notef("another %s has taken the place of the earlier one, which is now %s", entry.Name(), s.repo.Display(to))
			fallthrough
		default:
			err = os.Rename(from, to)
		}
		if err != nil {
			return err
		}
	}
	return os.Remove(s.earlierDir())
}
