package agent

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"devtool/internal/proc"
)

// position is where the agent that ran the hook is: in a pane, or only a process.
type position struct {
	place   Place
	process proc.ID
	host    proc.ID
}

// findPosition places the agent whose hook we are. earlier is its record, or nil.
func (s *Sessions) findPosition(ctx context.Context, r Runtime, e Event, state records, earlier *Record) position {
	lineage := ancestors()
	var outsideTmux position
	caller, known := r.hookCaller(lineage)
	if r.daemon.is(caller) {
		return s.hostedPosition(ctx, r, e, caller.ID, earlier)
	}
	if known {
		outsideTmux.process = caller.ID
	}
	socket, _, _ := strings.Cut(os.Getenv("TMUX"), ",")
	paneID := os.Getenv("TMUX_PANE")
	if paneID == "" {
		return outsideTmux
	}
	record := cmp.Or(earlier, &Record{})
	last := record.LastPlace()
	if last.ID == paneID && last.Agent == caller.ID && last.Staleness() == Usable {
		return position{place: last} // spares a call to tmux
	}
	place, err := s.placeOfPane(ctx, socket, paneID)
	if err != nil {
		return outsideTmux
	}
	agent, ok := r.agentInPane(place, lineage)
	if !ok {
		return outsideTmux
	}
	place.Agent = agent
	if agent == caller.ID && state.isNested(record.Key, place, lineage) {
		return outsideTmux
	}
	return position{place: place}
}

// isNested reports whether another session's agent, in the same pane, runs that
// of place as a tool. The inner one shares its terminal, but does not read it.
func (r *records) isNested(key string, place Place, lineage []proc.Info) bool {
	own := slices.IndexFunc(lineage, func(p proc.Info) bool { return p.ID == place.Agent })
	above := lineage[own+1:]
	for _, other := range r.Sessions {
		outer := other.LastPlace()
		if other.Key == key || other.ID == "" || outer.Pane != place.Pane {
			continue
		}
		if slices.ContainsFunc(above, func(p proc.Info) bool { return p.ID == outer.Agent && !p.ReadsCommands() }) {
			return true
		}
	}
	return false
}

func (r *records) setPosition(record *Record, e Event, at position) {
	record.Host = at.host
	switch {
	case e.kind == sessionEnded:
		record.Process, record.Host = proc.ID{}, proc.ID{}
		record.Places = slices.DeleteFunc(record.Places, func(p Place) bool { return p.Pane == at.place.Pane || !running(p.Agent) })
	case at.place.ID != "":
		r.occupy(record, at.place)
	case at.host != proc.ID{}:
		record.Process = proc.ID{}
	default:
		for i := range r.Sessions { // one process has one session at a time
			if r.Sessions[i].Process == at.process {
				r.Sessions[i].Process = proc.ID{}
			}
		}
		record.Process = at.process
	}
}

// maxAncestors ends the walk should reused pids ever form a loop.
const maxAncestors = 64

// ancestors lists the processes above this one, nearest first.
func ancestors() []proc.Info {
	var lineage []proc.Info
	pid := os.Getppid()
	for range maxAncestors {
		info, ok := proc.Find(pid)
		if !ok {
			break
		}
		lineage = append(lineage, info)
		pid = info.Parent
	}
	return lineage
}

// hookCaller is the agent that ran our hook: the nearest ancestor that is not just
// a shell passing the call on. It is known only if it looks like the runtime.
func (r Runtime) hookCaller(lineage []proc.Info) (agent proc.Info, known bool) {
	for _, process := range lineage {
		passesOn := process.IsShell() || process.Name() == "timeout"
		if passesOn && !r.runs(process) {
			continue
		}
		agent = outermostShell(process)
		return agent, r.runs(agent)
	}
	return proc.Info{}, false
}

// outermostShell climbs from a script's subshells, which look like the script
// but do not last. Any other process is returned as it is.
func outermostShell(process proc.Info) proc.Info {
	for process.IsShell() {
		parent, ok := proc.Find(process.Parent)
		if !ok || !slices.Equal(parent.Args, process.Args) {
			break
		}
		process = parent
	}
	return process
}

// agentInPane decides which process in the pane is the agent whose hook we are.
// TMUX_PANE alone proves nothing: an editor or another agent started from that
// pane passes it on to agents that are not in it.
func (r Runtime) agentInPane(place Place, lineage []proc.Info) (proc.ID, bool) {
	pane, ok := place.Pane.Running()
	if !ok {
		return proc.ID{}, false
	}
	agent, known := r.hookCaller(lineage)
	if known || agent.Group == pane.Foreground {
		return agent.ID, agent.Group == pane.Foreground
	}
	// The hook was run on the agent's behalf, as by a helper of its own.
	if agent, ok := r.inForeground(place); ok {
		return agent.ID, true
	}
	leader, ok := proc.Find(pane.Foreground)
	return leader.ID, ok && !leader.ReadsCommands()
}
