package hooks

import (
	"context"
	"os"
	"path/filepath"
	"slices"
)

// UninstallGlobal takes the global hooks out, and gives back the user's earlier
// core.hooksPath. Hooks that Install put into a repository stay.
func UninstallGlobal(ctx context.Context) (changes Changes, err error) {
	dir, unlock, err := lockGlobal(ctx)
	if err != nil {
		return changes, err
	}
	defer unlock()
	// If the user has set another path since, this is that one, and so it stays.
	earlier, err := earlierHooksPath(ctx)
	if err != nil {
		return changes, err
	}
	settings := []setting{{hooksPathKey, earlier}, {key: earlierPathKey}, {key: globalBinaryKey}}
	for _, hook := range slices.Backward(configHooks(dir)) {
		settings = append(settings, setting{key: hook.key})
	}
	if err := applySettings(ctx, settings, &changes); err != nil {
		return changes, err
	}
	return changes, removeGlobalScripts(dir, &changes)
}

func removeGlobalScripts(dir string, changes *Changes) error {
	removed := false
	for _, name := range globalScriptNames() {
		path := filepath.Join(dir, name)
		if !isGlobalScript(contents(path)) {
			continue
		}
		if err := os.Remove(path); err != nil {
			return err
		}
		removed = true
	}
	if !removed {
		return nil
	}
	changes.Files = append(changes.Files, dir)
	if err := os.Remove(dir); err != nil {
		changes.Notes = append(changes.Notes, dir+" was kept, as it holds files that devtool did not write")
	}
	return nil
}
