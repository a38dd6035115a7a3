package hooks

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
)

// The global hooks are a folder of scripts that the user's core.hooksPath names.
// A repository that sets core.hooksPath itself never looks there, so git's
// configuration names a second script for each hook, which a newer git runs anyway.

// Keys of the user's global git configuration.
const (
	hooksPathKey = "core.hooksPath"
	// earlierPathKey keeps the core.hooksPath that ours took the place of.
	earlierPathKey = "devtool.earlierHooksPath"
	// globalBinaryKey is set for as long as the global hooks are installed.
	globalBinaryKey = "devtool.globalPath"
)

// globalFolder is how the path of the global hooks ends, wherever the user's settings are.
const globalFolder = "devtool/global-hooks"

const reinstallGlobal = "run `devtool hooks install --global`"

func isGlobalDir(dir string) bool {
	if strings.HasSuffix(filepath.ToSlash(dir), "/"+globalFolder) {
		return true
	}
	// Git resolves symlinks, which may give the folder another name.
	return isGlobalScript(contents(filepath.Join(dir, configScriptName(prePush))))
}

// isGlobalSetting reports whether a core.hooksPath is ours.
func isGlobalSetting(path git.Setting) bool {
	return path.Value != "" && isGlobalDir(config.ExpandHome(path.Value))
}

// defaultGlobalDir is where a first install puts the scripts, or "" without a home folder.
func defaultGlobalDir() string {
	if config.UserDir() == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(config.UserDir()), globalFolder)
}

// globalHooksDir is where the scripts are, or will be.
func globalHooksDir(ctx context.Context) (string, error) {
	current, err := git.GlobalSetting(ctx, hooksPathKey)
	if err != nil {
		return "", err
	}
	if isGlobalSetting(current) {
		return filepath.Clean(config.ExpandHome(current.Value)), nil
	}
	if defaultGlobalDir() == "" {
		return "", errs.Errorf("cannot find a folder for the global hooks").WithHint("set HOME or XDG_CONFIG_HOME")
	}
	return defaultGlobalDir(), nil
}

// ownHooksDir is the folder whose hooks the global scripts start for repo. It
// must agree with findOwnHooks.
func ownHooksDir(ctx context.Context, repo *git.Repo) (string, error) {
	inherited, err := repo.ConfigPaths(ctx, hooksPathKey)
	if err != nil {
		return "", err
	}
	replaced, err := repo.ConfigPaths(ctx, earlierPathKey)
	if err != nil {
		return "", err
	}
	for _, dir := range slices.Backward(slices.Concat(inherited, replaced)) {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(hookWorkDir(repo), dir)
		}
		if !isGlobalDir(dir) {
			return filepath.Clean(dir), nil
		}
	}
	return filepath.Join(repo.CommonDir, "hooks"), nil
}

// hookWorkDir is the folder that git starts hooks in.
func hookWorkDir(repo *git.Repo) string {
	if repo.Root == "" {
		return repo.GitDir
	}
	return repo.Root
}

// configHookName is what git's configuration calls our hook for an event.
func configHookName(name string) string { return "devtool-" + name }

func (s hookFolder) configHookRuns(ctx context.Context, name string) bool {
	return s.repo.RunsConfigHook(ctx, name, configHookName(name))
}

func (s hookFolder) guardedGlobally(ctx context.Context, name string) bool {
	return s.globalDir != "" || s.configHookRuns(ctx, name)
}

// globalScriptFault says what is wrong with a global script, or gives "".
func globalScriptFault(dir, name string) string {
	path := filepath.Join(dir, name)
	switch {
	case !exists(path):
		return "the global hook " + path + " is gone"
	case !isGlobalScript(contents(path)):
		return "another program has replaced the global hook " + path
	case !executable(path):
		return "the global hook " + path + " is not executable"
	}
	return ""
}

// CheckGlobal fails when repo relies on the global hooks and one is damaged. A
// hook manager that installs itself by force writes over them, which ends their
// work in every repository. It starts no process while they are whole.
func CheckGlobal(ctx context.Context, repo *git.Repo) error {
	dir := defaultGlobalDir()
	if dir == "" || !exists(dir) {
		return nil
	}
	for _, name := range Names() {
		if globalScriptFault(dir, name) == "" {
			continue
		}
		s, err := locate(ctx, repo)
		if err != nil || s.globalDir == "" {
			return err
		}
		fault := globalScriptFault(s.globalDir, name)
		if fault != "" {
			return errs.Errorf("%s, so secrets may go unchecked", fault).WithHint("%s", reinstallGlobal)
		}
	}
	return nil
}
