package agent

import (
	"os"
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
	words := process.Args[:min(1, len(process.Args))]
	if process.IsShell() || slices.Contains([]string{"node", "bun", "deno"}, process.Name()) || strings.HasPrefix(process.Name(), "python") {
		words = process.Args[1:min(2, len(process.Args))]
	}
	return slices.ContainsFunc(words, func(word string) bool {
		name := strings.TrimSuffix(filepath.Base(word), filepath.Ext(word))
		return name == r.Name || len(r.own.Command) == 1 && filepath.Base(word) == filepath.Base(r.own.Command[0])
	})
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

// ancestors lists the processes above this one, nearest first.
func ancestors() []proc.Info {
	var line []proc.Info
	for info, ok := proc.Find(os.Getppid()); ok && len(line) < 64; info, ok = proc.Find(info.Parent) {
		line = append(line, info)
	}
	return line
}

// caller is the agent that ran our hook: the nearest ancestor that is not just
// a shell passing the call on. It is known only if it looks like the runtime.
func (r Runtime) caller(line []proc.Info) (agent proc.Info, known bool) {
	for _, process := range line {
		if !r.runs(process) && (process.IsShell() || process.Name() == "timeout") {
			continue
		}
		// A script's subshells look like the script, but do not last.
		for parent, ok := proc.Find(process.Parent); ok && process.IsShell() && slices.Equal(parent.Args, process.Args); parent, ok = proc.Find(parent.Parent) {
			process = parent
		}
		return process, r.runs(process)
	}
	return proc.Info{}, false
}

// occupant decides which process in the pane is the agent whose hook we are.
// TMUX_PANE alone proves nothing: an editor or another agent started from that
// pane passes it on to agents that are not in it.
func (r Runtime) occupant(place Place, line []proc.Info) (proc.ID, bool) {
	pane, ok := place.Pane.Running()
	if !ok {
		return proc.ID{}, false
	}
	agent, known := r.caller(line)
	if known || agent.Group == pane.Foreground {
		return agent.ID, agent.Group == pane.Foreground
	}
	// The hook was run on the agent's behalf, as by a daemon.
	if agent, ok := r.inForeground(place); ok {
		return agent.ID, true
	}
	leader, ok := proc.Find(pane.Foreground)
	return leader.ID, ok && !leader.ReadsCommands()
}
