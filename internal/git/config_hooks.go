package git

import (
	"context"
	"fmt"
	"slices"

	"devtool/internal/run"
)

// ConfigHooksSince is the first git that runs the hooks named in its configuration.
const ConfigHooksSince = "2.54"

// HasConfigHooks reports whether git is at least ConfigHooksSince.
func HasConfigHooks(ctx context.Context) (bool, error) {
	banner, err := run.Cmd{Name: "git", Args: []string{"version"}}.Output(ctx)
	if err != nil {
		return false, err
	}
	have, need := make([]int, 2), make([]int, 2)
	// A banner without numbers leaves zeros, and so counts as old.
	_, _ = fmt.Sscanf(string(banner), "git version %d.%d", &have[0], &have[1])
	_, _ = fmt.Sscanf(ConfigHooksSince, "%d.%d", &need[0], &need[1])
	return slices.Compare(have, need) >= 0, nil
}

// RunsConfigHook reports whether git would run the configured hook called name
// for event here. A git without `hook list` runs no such hook.
func (r *Repo) RunsConfigHook(ctx context.Context, event, name string) bool {
	out, err := r.output(ctx, "hook", "list", event)
	return err == nil && slices.Contains(records(out, "\n"), name)
}
