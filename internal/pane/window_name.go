package pane

import (
	"context"
	"strings"

	"devtool/internal/tmux"
	"devtool/internal/trace"
)

// windowSuffix is how a phase follows a worker's name in that of its window.
func windowSuffix(phase Phase) string {
	if phase == "" {
		return ""
	}
	return " [" + string(phase) + "]"
}

// windowSuffixes are all that a window's name can be given.
func windowSuffixes() []string {
	return []string{windowSuffix(Working), windowSuffix(Blocked), windowSuffix(Done), windowSuffix(Crashed)}
}

// plainWindowName is a window's name without its phase, which is how targets name it.
func plainWindowName(name string) string {
	for _, suffix := range windowSuffixes() {
		if plain, found := strings.CutSuffix(name, suffix); found {
			return plain
		}
	}
	return name
}

// ShowPhase puts phase in the name of the window of the worker whose primary pane is ref. "" takes it out.
func (c *Client) ShowPhase(ctx context.Context, ref tmux.Ref, phase Phase) {
	workers, _ := c.Registry.Workers() // the name is a convenience
	for _, w := range workers {
		if w.Panes[0].Mark != ref.Mark {
			continue
		}
		if view, err := ref.Check(ctx); err == nil {
			c.nameWindow(ctx, w, view.Pane, phase)
		}
	}
}

// showStatus is ShowPhase for a primary pane that was just looked at. Only what acts like
// an agent gets a phase: no hook would keep that of a shell or a build up to date.
func (c *Client) showStatus(ctx context.Context, w *Worker, p tmux.Pane, s Status) {
	isAgent := s.WaitingFor != "" || s.working || s.midTurn
	hasPhase := p.Window != w.ID
	switch {
	case isAgent || hasPhase && s.Foreground.Shell == "":
		c.nameWindow(ctx, w, p, s.Phase)
	case hasPhase:
		c.nameWindow(ctx, w, p, "")
	}
}

// nameWindow leaves a window alone that has another name than its worker's: a person chose that.
func (c *Client) nameWindow(ctx context.Context, w *Worker, p tmux.Pane, phase Phase) {
	name := w.ID + windowSuffix(phase)
	if name == p.Window || plainWindowName(p.Window) != w.ID {
		return
	}
	if phase != "" && c.NamesWindows != nil && !c.NamesWindows() {
		return
	}
	if err := p.RenameWindow(ctx, name); err != nil {
		trace.Printf("pane: cannot rename the window of %s: %v", w.ID, err)
	}
}
