package hooks

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/git"
)

// LFSHookRuns reports whether git-lfs's own pre-push hook runs beside ours.
// git-lfs adds that hook only where there is none, so otherwise the upload is
// left to devtool.
func LFSHookRuns(ctx context.Context, repo *git.Repo) (bool, error) {
	s, err := locate(ctx, repo)
	if err != nil {
		return false, err
	}
	scripts := []string{filepath.Join(s.dir, prePush)}
	if isChain(contents(scripts[0])) {
		scripts = append(scripts, filepath.Join(s.earlierDir(), prePush))
	}
	if slices.ContainsFunc(scripts, isLFSHook) {
		return true, nil
	}
	// husky runs its scripts whether they are executable or not.
	return s.underHusky && callsLFS(contents(filepath.Join(s.husky, prePush))), nil
}

func isLFSHook(path string) bool { return executable(path) && callsLFS(contents(path)) }

// callsLFS knows only the plain call. A miss costs no more than a second,
// empty upload, while a false match would leave the files behind.
func callsLFS(script string) bool {
	for line := range strings.Lines(script) {
		if strings.HasPrefix(line, "git lfs pre-push ") || strings.HasPrefix(line, "git-lfs pre-push ") {
			return true
		}
	}
	return false
}

// uploadsBeforeCheck recognises a pre-push script of 0.1.0, which ran the
// earlier hook first, in front of git-lfs's hook.
func (s hookFolder) uploadsBeforeCheck(script string) bool {
	return orderOf(prePush, script) == "after" && isChain(script) && isLFSHook(filepath.Join(s.earlierDir(), prePush))
}
