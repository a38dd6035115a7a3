package hooks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/internal/store"
)

// lefthook renames any hook that it manages and did not write, and never runs
// that one again. So its personal config calls devtool as well, and that call
// puts our script back, because only from there does redaction come last.

const lefthookHeader = "# Personal lefthook settings. This file was made by devtool.\n"

// lefthookFile finds the config with that stem in root, or gives "".
func lefthookFile(root, stem string) string {
	for _, prefix := range []string{"", ".", ".config/"} {
		for _, ext := range []string{".yml", ".yaml", ".toml", ".json", ".jsonc"} {
			if path := filepath.Join(root, prefix+stem+ext); root != "" && exists(path) {
				return path
			}
		}
	}
	return ""
}

func mentionsHook(config, name string) bool {
	return regexp.MustCompile(`(?m)^(\s*["']|\[+)?` + name + `["']?\s*[:.\]]`).MatchString(config)
}

// checkouts lists the worktrees on disk: each needs its own copy of an ignored file.
func (s hookFolder) checkouts(ctx context.Context) (roots []string, err error) {
	worktrees, err := s.repo.Worktrees(ctx)
	for _, worktree := range worktrees {
		if !worktree.Bare && !worktree.Missing {
			roots = append(roots, worktree.Path)
		}
	}
	return roots, err
}

func (s hookFolder) joinLefthook(ctx context.Context, binary string, changes *Changes) error {
	if lefthookFile(s.repo.Root, "lefthook") == "" {
		return nil
	}
	roots, err := s.checkouts(ctx)
	if err != nil {
		return err
	}
	for _, root := range roots {
		if err := s.joinLefthookIn(root, binary, changes); err != nil {
			return err
		}
	}
	return nil
}

func (s hookFolder) joinLefthookIn(root, binary string, changes *Changes) error {
	team, local := lefthookFile(root, "lefthook"), lefthookFile(root, "lefthook-local")
	if team == "" {
		return nil
	}
	before, _, after, _ := splitBlock(contents(local))
	if local == "" {
		before, local = lefthookHeader, strings.TrimSuffix(team, filepath.Ext(team))+"-local.yml"
		if err := s.repo.Exclude((&git.Repo{Root: root}).Display(local)); err != nil {
			return err
		}
	}
	block := ""
	for _, name := range Names() {
		managed := mentionsHook(contents(team), name) || slices.ContainsFunc([]string{s.dir, s.earlierDir()}, func(dir string) bool {
			return generatedBy(contents(filepath.Join(dir, name))) == "lefthook"
		})
		if mentionsHook(before+after, name) || managed && !strings.HasPrefix(filepath.Ext(local), ".y") {
			changes.notef("%s has its own %s; run `devtool hooks install` again after each `lefthook install`", s.repo.Display(local), name)
		} else if managed {
			block += lefthookEntry(name, binary)
		}
	}
	if block == "" {
		return nil
	}
	if !strings.HasSuffix(before, "\n") { // going first spares us a change to its last line
		before, after = "", before+after
	}
	return s.write(local, before+blockStart+block+blockEnd+after, store.ModeOr(local, 0o644), changes)
}

func lefthookEntry(name, binary string) string {
	command := `[ "$DEVTOOL_CHAINED" = ` + name + ` ] || ` + quotePath(binary) + " hooks run " + name
	if !strings.HasSuffix(name, "-commit") {
		command += ` -- "{1}"`
	}
	if name == prePush { // the remote's name is followed by its URL
		command += ` "{2}"`
	}
	return fmt.Sprintf("%s:\n  commands:\n    zz-devtool:\n      use_stdin: %t\n      run: |-\n        %s\n",
		name, takesInput(name), command)
}

func (s hookFolder) leaveLefthook(ctx context.Context, changes *Changes) error {
	roots, err := s.checkouts(ctx)
	for _, root := range roots {
		if local := lefthookFile(root, "lefthook-local"); local != "" && err == nil {
			err = s.removeBlock(local, lefthookHeader, changes)
		}
	}
	return err
}

// Mend puts our scripts back around lefthook's, if it has renamed them.
func Mend(ctx context.Context, repo *git.Repo, binary string) error {
	entries, _ := os.ReadDir(filepath.Join(repo.CommonDir, "hooks")) // no folder, nothing to mend
	if !slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name, renamed := strings.CutSuffix(filepath.Join(repo.CommonDir, "hooks", entry.Name()), ".old")
		return renamed && isChain(contents(name+".old")) && generatedBy(contents(name)) == "lefthook"
	}) {
		return nil
	}
	if _, err := Install(ctx, repo, binary); err != nil {
		return err
	}
	return store.WriteFile(mendedMark(repo), nil, 0o600)
}

func mendedMark(repo *git.Repo) string { return filepath.Join(repo.GitDir, "DEVTOOL_MENDED") }

// JustMended reports, once, that Mend had work to do. In that commit devtool ran
// among lefthook's jobs, and a later one may have staged the secret again.
func JustMended(repo *git.Repo) bool { return os.Remove(mendedMark(repo)) == nil }
