package agent

import "devtool/internal/tmux"

// RuntimeIn names the runtime that is in the pane's foreground, whoever started it. It is "" for none.
func (s *Sessions) RuntimeIn(p tmux.Pane) string {
	place := placeOf(p, "")
	for _, r := range s.runtimes {
		if _, found := r.inForeground(place); found {
			return r.Name
		}
	}
	return ""
}
