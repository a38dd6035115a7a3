package worktree

import (
	"cmp"
	"context"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/run"
)

// Occupants is the tool that knows what runs in a folder, whoever started it.
// Both methods leave out the agent or worker that this process itself runs in.
type Occupants interface {
	// Working lists the agents that are in the middle of a turn in the folder, or below it.
	Working(ctx context.Context, path string) ([]WorkingAgent, error)
	// CloseOthers ends the workers in the folder and forgets them.
	CloseOthers(ctx context.Context, path string) error
}

// WorkingAgent is an agent in the middle of a turn.
type WorkingAgent struct {
	Runtime string // "" when only its screen shows that it is an agent
	Pane    string // a worker's address or a pane's id; "" outside tmux
	Session string // its ref, outside tmux
	Blocked bool   // it has stopped to ask for something
}

func (a WorkingAgent) describe() string {
	doing := " is working in "
	if a.Blocked {
		doing = " is waiting for an answer in "
	}
	return cmp.Or(a.Runtime, "an agent") + doing + cmp.Or(a.Pane, "session "+a.Session)
}

// noOccupants stands in where Tools has none.
type noOccupants struct{}

func (noOccupants) Working(context.Context, string) ([]WorkingAgent, error) { return nil, nil }

func (noOccupants) CloseOthers(context.Context, string) error { return nil }

// requireNoAgentAtWork refuses while an agent is in the middle of a turn in the worktree,
// and fails if that cannot be found out.
func (p *Project) requireNoAgentAtWork(ctx context.Context, e entry) error {
	agents, err := p.options.Tools.Occupants.Working(ctx, e.Path)
	if err != nil {
		return errs.Errorf("cannot tell whether an agent is working in %s: %w", e.name(), err)
	}
	if len(agents) == 0 {
		return nil
	}
	var descriptions []string
	for _, agent := range agents {
		descriptions = append(descriptions, agent.describe())
	}
	refusal := errs.Refusef("worktree %s is in use: %s", e.name(), strings.Join(descriptions, "; "))
	if agents[0].Pane == "" {
		return refusal.WithHint("let it finish, or stop it")
	}
	return refusal.WithHint("let it finish, or stop it; `devtool pane read %s` shows its screen", run.Quote(agents[0].Pane))
}
