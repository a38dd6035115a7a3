package agent

import (
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/proc"
	"devtool/internal/tmux"
)

// Place is a tmux pane that a session was seen in. It holds the processes as
// well as the pane's id, since tmux reuses ids and an agent can leave its pane.
type Place struct {
	tmux.Ref
	Worker string  `json:"worker,omitempty"`
	Pane   proc.ID `json:"pane"` // the pane's first process
	Agent  proc.ID `json:"agent"`
}

// Staleness says why a session has no pane to type into.
type Staleness string

// The reasons, in words that finish "its pane ...".
const (
	Usable      Staleness = ""
	NoPane      Staleness = "is not recorded"
	PaneGone    Staleness = "is gone"
	AgentLeft   Staleness = "is no longer running its agent"
	SeveralOpen Staleness = "is ambiguous: it is open in several"
)

// Staleness checks that what is typed into the pane now would reach the agent.
func (p Place) Staleness() Staleness {
	pane, ok := p.Pane.Running()
	if !ok {
		return PaneGone
	}
	if agent, ok := p.Agent.Running(); !ok || agent.Group != pane.Foreground || p.atShell() {
		return AgentLeft
	}
	return Usable
}

// atShell catches `agent; exec bash`, which keeps both the pid and the group.
func (p Place) atShell() bool {
	agent, _ := p.Agent.Running()
	return agent.ReadsCommands()
}

// UsablePlace is the one pane that is running the session's agent.
func (r Record) UsablePlace() (Place, Staleness) {
	usable := slices.DeleteFunc(slices.Clone(r.Places), func(p Place) bool { return p.Staleness() != Usable })
	switch {
	case len(usable) == 1:
		return usable[0], Usable
	case len(usable) > 1:
		return Place{}, SeveralOpen
	case len(r.Places) == 0:
		return Place{}, NoPane
	case running(r.LastPlace().Pane):
		return Place{}, AgentLeft
	}
	return Place{}, PaneGone
}

// runs reports whether the process looks like this runtime, run directly or by an interpreter.
func (r Runtime) runs(process proc.Info) bool {
	index := 0
	if isInterpreter(process) {
		index = 1
	}
	if index >= len(process.Args) {
		return false
	}
	program := filepath.Base(process.Args[index])
	if strings.TrimSuffix(program, filepath.Ext(program)) == r.Name {
		return true
	}
	return len(r.settings.Command) == 1 && program == filepath.Base(r.settings.Command[0])
}

func isInterpreter(process proc.Info) bool {
	name := process.Name()
	return process.IsShell() || slices.Contains([]string{"node", "bun", "deno"}, name) || strings.HasPrefix(name, "python")
}

// inForeground finds this runtime among the processes that read the pane's terminal.
func (r Runtime) inForeground(place Place) (proc.Info, bool) {
	pane, ok := place.Pane.Running()
	if !ok {
		return proc.Info{}, false
	}
	members := proc.Members(pane.Foreground)
	if i := slices.IndexFunc(members, r.runs); i >= 0 {
		return members[i], true
	}
	return proc.Info{}, false
}
