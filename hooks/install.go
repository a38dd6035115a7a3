package hooks

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/internal/store"
)

// stagedSuffix ends as git's samples do, which setAside passes over.
const stagedSuffix = ".devtool.sample"

// Changes says what Install or Uninstall did.
type Changes struct {
	Files []string // written or removed
	Notes []string // what the user should know or do
}

func (c *Changes) notef(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// Install makes each hook run binary, beside the hook that is there already.
// Running it again changes nothing.
func Install(ctx context.Context, repo *git.Repo, binary string) (changes Changes, err error) {
	s, unlock, err := lockHookFolder(ctx, repo)
	if err != nil {
		return changes, err
	}
	defer unlock()
	if err := s.requireFolder(); err != nil {
		return changes, err
	}
	if err := repo.AdoptWorktree(ctx); err != nil {
		return changes, err
	}
	if err := s.recordBinary(ctx, binary); err != nil {
		return changes, err
	}
	if err := s.joinLefthook(ctx, binary, &changes); err != nil {
		return changes, err
	}
	for _, name := range Names() {
		if err := s.install(name, binary, &changes); err != nil {
			return changes, fmt.Errorf("cannot install the %s hook: %w", name, err)
		}
	}
	if len(changes.Files) > 0 && (s.shared || s.husky != "") {
		changes.Notes = append(changes.Notes, "the hooks' folder is shared, so devtool's part acts only in clones that ran `devtool init`")
	}
	return changes, nil
}

func lockHookFolder(ctx context.Context, repo *git.Repo) (hookFolder, func(), error) {
	s, err := locate(ctx, repo)
	if err != nil {
		return s, nil, err
	}
	unlock, err := store.Lock(ctx, filepath.Join(repo.StateDir(), "hooks.lock"))
	return s, unlock, err
}

func (s hookFolder) recordBinary(ctx context.Context, binary string) error {
	recorded, err := s.repo.Config(ctx, pathKey)
	binary = filepath.ToSlash(binary)
	if err != nil || recorded == binary {
		return err
	}
	return s.repo.SetLocalConfig(ctx, pathKey, binary)
}

func (s hookFolder) install(name, binary string, changes *Changes) error {
	if s.husky != "" { // husky overwrites its stubs, but never these scripts
		path, block := filepath.Join(s.husky, name), rerunBlockFor(name, true)
		script := madeHeader + block
		if exists(path) {
			script = withBlock(contents(path), block)
		}
		if err := s.write(path, script, store.ModeOr(path, 0o755), changes); err != nil {
			return err
		}
	}
	path := filepath.Join(s.dir, name)
	script := contents(path)
	switch info, err := os.Lstat(path); {
	case isChain(script):
		return s.write(path, withBlock(script, s.chainBlock(name, binary)), info.Mode().Perm()|0o111, changes)
	case s.underHusky && err == nil:
		return nil
	case s.shared && err == nil && info.Mode().IsRegular() && isHandWritten(path, script):
		// It may be committed, and is better left where the team edits it.
		return s.write(path, withBlock(script, rerunBlockFor(name, filepath.Base(s.dir) == ".husky")), info.Mode().Perm(), changes)
	}
	return s.installChain(name, binary, changes)
}

func isHandWritten(path, script string) bool {
	return executable(path) && isShellScript(script) && generatedBy(script) == ""
}

// installChain writes a script of our own, and moves any hook that is there to where ours calls it.
func (s hookFolder) installChain(name, binary string, changes *Changes) error {
	path := filepath.Join(s.dir, name)
	if err := os.MkdirAll(s.dir, 0o755); err != nil {
		return err
	}
	if ignore := filepath.Join(s.dir, ".gitignore"); s.underHusky && !exists(ignore) { // husky has not run in this worktree
		if err := store.WriteFile(ignore, []byte("*"), 0o644); err != nil {
			return err
		}
	}
	// Ours is written before the earlier hook moves, so that a full disk leaves that one running.
	staged := path + stagedSuffix
	if err := store.WriteFile(staged, []byte(madeHeader+s.chainBlock(name, binary)), 0o755); err != nil {
		return err
	}
	defer os.Remove(staged)
	if err := s.setAside(name); err != nil {
		return err
	}
	return s.record(path, os.Rename(staged, path), changes)
}

func (s hookFolder) write(path, text string, mode fs.FileMode, changes *Changes) error {
	if contents(path) == text && (mode&0o111 == 0 || executable(path)) {
		return nil
	}
	return s.record(path, store.WriteFile(path, []byte(text), mode), changes)
}

// record notes that path has changed, unless changing it failed with err.
func (s hookFolder) record(path string, err error, changes *Changes) error {
	if err == nil {
		changes.Files = append(changes.Files, s.repo.Display(path))
	}
	return err
}

// dropDisplaced removes our script where a hook manager has renamed it.
func (s hookFolder) dropDisplaced(name string) error {
	for _, suffix := range []string{".legacy", ".old"} {
		if path := filepath.Join(s.dir, name+suffix); isChain(contents(path)) {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// setAside moves someone else's hook to where ours will call it.
func (s hookFolder) setAside(name string) error {
	if err := s.dropDisplaced(name); err != nil || !exists(filepath.Join(s.dir, name)) {
		return err
	}
	if err := os.MkdirAll(s.earlierDir(), 0o755); err != nil {
		return err
	}
	for _, file := range []string{name + ".legacy", name} { // pre-commit runs the first from beside the second
		from, to := filepath.Join(s.dir, file), filepath.Join(s.earlierDir(), file)
		if !exists(from) {
			continue
		}
		if older := contents(to); exists(to) && older != contents(from) && generatedBy(older) == "" {
			if err := os.Rename(to, unusedName(to)); err != nil {
				return err
			}
		}
		if err := os.Rename(from, to); err != nil {
			return err
		}
	}
	return s.linkHelpers()
}

// linkHelpers lets a hook that was moved find the files that stood beside it.
func (s hookFolder) linkHelpers() error {
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		file := entry.Name()
		hook := strings.TrimSuffix(strings.TrimSuffix(file, ".legacy"), ".old")
		if !strings.HasSuffix(file, ".sample") && !slices.Contains(Names(), hook) {
			_ = os.Symlink(s.helperLink(file), filepath.Join(s.earlierDir(), file)) // it may be there, and Windows may refuse
		}
	}
	return err
}

func (s hookFolder) helperLink(file string) string {
	return filepath.Join("..", filepath.Base(s.dir), file)
}

func unusedName(path string) string {
	for n := 1; ; n++ {
		if candidate := fmt.Sprintf("%s.%d", path, n); !exists(candidate) {
			return candidate
		}
	}
}
