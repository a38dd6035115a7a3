package agent

import (
	"slices"

	"devtool/internal/tmux"
)

// RuntimeIn names the runtime that is in the pane's foreground, whoever started it. It is "" for none.
// headless says that it was started for one turn, so it is at work for as long as it runs.
func (s *Sessions) RuntimeIn(p tmux.Pane) (name string, headless bool) {
	place := placeOf(p, "")
	for _, r := range s.runtimes {
		if process, found := r.inForeground(place); found {
			return r.Name, slices.ContainsFunc(process.Args, func(arg string) bool { return slices.Contains([]string{"-p", "--print", "exec"}, arg) })
		}
	}
	return "", false
}
