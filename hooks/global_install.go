package hooks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/store"
)

// globalScriptMode is read-only, so that `git lfs update --force` in one
// repository cannot write over the hooks of all.
const globalScriptMode = 0o555

// globalConfigName stands for the user's git configuration in Changes.Files.
const globalConfigName = "git's global configuration"

// setting is one key of the user's global git configuration.
type setting struct {
	key   string
	value git.Setting
}

func setTo(key, value string) setting { return setting{key, git.Setting{Value: value, IsSet: true}} }

// InstallGlobal makes the hooks of all the user's repositories run binary,
// beside their own. It writes into none of them. Running it again changes nothing.
func InstallGlobal(ctx context.Context, binary string) (changes Changes, err error) {
	dir, unlock, err := lockGlobal(ctx)
	if err != nil {
		return changes, err
	}
	defer unlock()
	earlier, err := earlierHooksPath(ctx)
	if err != nil {
		return changes, err
	}
	findOwn, err := findOwnHooks(ctx, earlier)
	if err != nil {
		return changes, err
	}
	if err := writeGlobalScripts(dir, globalScripts(binary, findOwn), &changes); err != nil {
		return changes, err
	}
	// The earlier path is saved before it is replaced, in case we die in between.
	settings := []setting{
		{earlierPathKey, earlier},
		setTo(globalBinaryKey, filepath.ToSlash(binary)),
		setTo(hooksPathKey, filepath.ToSlash(dir)),
	}
	if err := applySettings(ctx, append(settings, configHooks(dir)...), &changes); err != nil {
		return changes, err
	}
	if err := requireInEffect(ctx); err != nil {
		return changes, err
	}
	return changes, noteOldGit(ctx, &changes)
}

// lockGlobal finds the global hooks' folder and keeps other installs out of it.
func lockGlobal(ctx context.Context) (dir string, unlock func(), err error) {
	stateDir, err := store.UserDir()
	if err != nil {
		return "", nil, err
	}
	if dir, err = globalHooksDir(ctx); err != nil {
		return "", nil, err
	}
	unlock, err = store.Lock(ctx, filepath.Join(stateDir, "global-hooks.lock"))
	return dir, unlock, err
}

// earlierHooksPath is the user's own global core.hooksPath, as they wrote it.
func earlierHooksPath(ctx context.Context) (git.Setting, error) {
	current, err := git.GlobalSetting(ctx, hooksPathKey)
	if err != nil || !isGlobalSetting(current) {
		return current, err
	}
	return git.GlobalSetting(ctx, earlierPathKey)
}

// findOwnHooks chooses the shell code with which a global script finds the
// hooks that git would run without it. It asks git only if it has to.
func findOwnHooks(ctx context.Context, earlier git.Setting) (string, error) {
	if earlier.IsSet {
		dir, err := git.ExpandPath(ctx, earlier.Value)
		return "own_hooks=" + quotePath(dir) + "\n", err
	}
	conditional, err := git.SetConditionally(ctx, hooksPathKey)
	if err != nil {
		return "", err
	}
	inherited, err := git.InheritedPaths(ctx, hooksPathKey)
	if err != nil {
		return "", err
	}
	if conditional || len(slices.DeleteFunc(inherited, isGlobalDir)) > 0 {
		return findDefaultHooks + findInheritedHooks, nil
	}
	return findDefaultHooks, nil
}

func writeGlobalScripts(dir string, scripts map[string]string, changes *Changes) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	wrote := false
	for _, name := range globalScriptNames() {
		path := filepath.Join(dir, name)
		if contents(path) == scripts[name] && executable(path) {
			continue
		}
		if err := makeRoom(path, changes); err != nil {
			return err
		}
		if err := store.WriteFile(path, []byte(scripts[name]), globalScriptMode); err != nil {
			return err
		}
		wrote = true
	}
	if wrote {
		changes.Files = append(changes.Files, dir)
	}
	return nil
}

// makeRoom prepares path for a global script. Someone else's hook is kept under another name.
func makeRoom(path string, changes *Changes) error {
	if !exists(path) {
		return nil
	}
	if isGlobalScript(contents(path)) {
		return os.Chmod(path, 0o755) // Windows does not replace a read-only file
	}
	displaced := path + ".old" // lefthook renames what it finds
	if isGlobalScript(contents(displaced)) {
		if err := os.Remove(displaced); err != nil {
			return err
		}
	}
	kept := unusedName(path)
	changes.notef("another program's hook is now %s, and does not run; it belongs in its repository's .git/hooks", kept)
	return os.Rename(path, kept)
}

// configHooks are the settings that make git run our hooks whatever
// core.hooksPath says. An older git ignores them until it is upgraded.
func configHooks(dir string) (settings []setting) {
	for _, name := range Names() {
		section := "hook." + configHookName(name)
		command := quotePath(filepath.Join(dir, configScriptName(name)))
		// The command comes first: git rejects an event without one.
		settings = append(settings, setTo(section+".command", command), setTo(section+".event", name))
	}
	return settings
}

func applySettings(ctx context.Context, settings []setting, changes *Changes) error {
	for _, setting := range settings {
		changed, err := git.SetGlobal(ctx, setting.key, setting.value)
		if err != nil {
			return fmt.Errorf("cannot change %s in %s: %w", setting.key, globalConfigName, err)
		}
		if changed && !slices.Contains(changes.Files, globalConfigName) {
			changes.Files = append(changes.Files, globalConfigName)
		}
	}
	return nil
}

// requireInEffect fails when a later line of the user's configuration outranks ours.
func requireInEffect(ctx context.Context) error {
	paths, err := git.InheritedPaths(ctx, hooksPathKey)
	if err != nil {
		return err
	}
	if len(paths) > 0 && isGlobalDir(paths[len(paths)-1]) {
		return nil
	}
	return errs.Errorf("another core.hooksPath, such as one in an included file, overrides the global hooks").
		WithHint("`git config --show-origin core.hooksPath` names the file; move its [include] above [core], and run this again")
}

func noteOldGit(ctx context.Context, changes *Changes) error {
	covered, err := git.HasConfigHooks(ctx)
	if err == nil && !covered {
		changes.Notes = append(changes.Notes, "before git "+git.ConfigHooksSince+
			", a repository with its own core.hooksPath, as husky sets, is not guarded; run `devtool init` there")
	}
	return err
}
