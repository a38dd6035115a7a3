package worktree

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/store"
)

// chooseFolder names a free folder for a new worktree. Where another worktree
// has the name, say one of a sibling clone, it adds a number.
func (p *Project) chooseFolder(s *worktreeList, r record) (string, error) {
	named, err := p.scheme.Folder(r.Issue, r.Branch)
	if err != nil {
		return "", err
	}
	named = resolveSymlinks(named)
	if err := p.refuseHiddenFolder(named); err != nil {
		return "", err
	}
	path := named
	for n := 2; s.at(path) != nil || exists(filepath.Join(path, ".git")); n++ {
		path = fmt.Sprintf("%s-%d", named, n)
	}
	files, err := os.ReadDir(path)
	if len(files) > 0 {
		return "", errs.Errorf("%s exists and is not a worktree", path).WithHint("move it away, or pass another --slug")
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", errs.Errorf("cannot make a worktree at %s: %w", path, errors.Unwrap(err)).WithHint("move it away, or change worktree.path")
	}
	return path, nil
}

// refuseHiddenFolder keeps a cloned repository from unpacking itself where other
// programs look for settings and plug-ins, such as ~/.config or .git/hooks.
func (p *Project) refuseHiddenFolder(path string) error {
	if p.cfg.Worktree.Path == p.cfg.Personal.Worktree.Path {
		return nil
	}
	shared := p.mainPath // the nearest folder that holds both
	for !within(shared, path) && shared != filepath.Dir(shared) {
		shared = filepath.Dir(shared)
	}
	rest := string(filepath.Separator) + strings.TrimPrefix(path, shared)
	hidden := shared != p.mainPath && strings.Contains(rest, string(filepath.Separator)+".")
	if hidden || within(p.here.CommonDir, path) {
		setting := p.cfg.Origin("worktree.path")
		return errs.Errorf("%s: a committed file may not put worktrees in the hidden folder %s", setting, filepath.Dir(path)).
			WithHint("if you want them there, set worktree.path in .devtool.local.toml")
	}
	return nil
}

// hideFromMain keeps a worktree inside the main one out of its `git add -A`.
func (p *Project) hideFromMain(path string) error {
	if p.main.Root == "" || !within(p.main.Root, path) {
		return nil
	}
	file := filepath.Join(p.here.CommonDir, "info", "exclude")
	literal := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)
	rule := "/" + literal.Replace(p.main.Display(path)) + "/\n"
	rules, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(filepath.Dir(file), 0o777)
	}
	if err != nil || strings.Contains("\n"+string(rules), "\n"+rule) {
		return err
	}
	if len(rules) > 0 && rules[len(rules)-1] != '\n' {
		rule = "\n" + rule
	}
	return store.WriteFile(file, append(rules, rule...), store.ModeOr(file, 0o644))
}
