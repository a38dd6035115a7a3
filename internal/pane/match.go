package pane

import (
	"fmt"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/tmux"
	"devtool/internal/words"
)

// match finds the panes that name stands for, by exact names only: tmux itself
// would take "bill" for "billing".
func match(name string, panes []tmux.Pane) (Via, []tmux.Pane) {
	via, isNamed := ruleFor(name)
	var matches []tmux.Pane
	for _, p := range panes {
		listedTwice := slices.ContainsFunc(matches, func(m tmux.Pane) bool { return m.ID == p.ID })
		if isNamed(p) && !listedTwice {
			matches = append(matches, p)
		}
	}
	return via, matches
}

func ruleFor(name string) (Via, func(tmux.Pane) bool) {
	session, window, hasWindow := strings.Cut(name, ":")
	switch {
	case hasWindow:
		return ViaWindow, func(p tmux.Pane) bool {
			inWindow := window != "" && slices.Contains([]string{p.Window, plainWindowName(p.Window), p.WindowIndex}, window)
			return p.Session == session && inWindow && p.Active
		}
	case tmux.IsPaneID(name):
		return ViaRaw, func(p tmux.Pane) bool { return p.ID == name }
	}
	return ViaSession, func(p tmux.Pane) bool { return p.Session == name && p.WindowActive && p.Active }
}

func describeWindows(panes []tmux.Pane) []string {
	var described []string
	for _, p := range panes {
		described = append(described, fmt.Sprintf("%s (%s:%s, named %s)", p.ID, p.Session, p.WindowIndex, p.Window))
	}
	return described
}

func ambiguous(name string, candidates []string) error {
	return refuse(ErrAmbiguous, "Target '%s' is ambiguous.", name).WithHint("Name one of: %s.", strings.Join(candidates, ", "))
}

// unknown lists the windows of a session that exists, and otherwise the near names.
func (c *Client) unknown(name string, workers []string, panes []tmux.Pane) *errs.Error {
	err := refuse(ErrUnknown, "Target '%s' not found.", name)
	list := "Run " + c.command("workers") + " to list the workers."
	base, _, hasWindow := strings.Cut(name, ":")
	var windows []string
	names := slices.Clone(workers)
	for _, p := range panes {
		names = append(names, p.Session)
		if p.Active && p.Session == base && hasWindow {
			windows = append(windows, fmt.Sprintf("%s:%s (%s)", base, p.WindowIndex, p.Window))
		} else if p.Active && plainWindowName(p.Window) == name && !slices.Contains(workers, name) {
			windows = append(windows, p.Session+":"+name)
		}
	}
	if len(windows) > 0 {
		return err.WithHint("Windows: %s. %s", strings.Join(windows, ", "), list)
	}
	if near := nearNames(base, names); len(near) > 0 && !tmux.IsPaneID(name) {
		return err.WithHint("Did you mean %s? %s", strings.Join(near, " or "), list)
	}
	return err.WithHint("%s", list)
}

// maxSuggestions keeps "Did you mean" to one line.
const maxSuggestions = 3

func nearNames(word string, names []string) []string {
	var near []string
	for len(near) < maxSuggestions {
		name := words.Nearest(word, names)
		if name == "" {
			break
		}
		near = append(near, name)
		names = slices.DeleteFunc(names, func(other string) bool { return other == name })
	}
	return near
}
