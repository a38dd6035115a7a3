package app

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/relay"
)

// An agent waits for its hook, and is told to allow ours ten seconds.
const (
	agentHookStepTimeout = 2 * time.Second // for input; and for tmux and a lock together
	agentHookTimeout     = 8 * time.Second
)

// AgentHookCall is one call of our hook by an agent.
type AgentHookCall struct {
	Runtime, Event string // "" where the JSON tells them
	JSON           []byte // nil to read it from Input
	Input          io.Reader
}

// RunAgentHook records an agent's event. It only ever warns: to an agent, a
// hook that fails means "do not stop" or "refuse this prompt".
func (a *App) RunAgentHook(ctx context.Context, call AgentHookCall) {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if r := recover(); r != nil { // a panic's exit status would be such a failure
				done <- fmt.Errorf("%v", r)
			}
		}()
		done <- a.observeAgent(ctx, call)
	}()
	select {
	case err := <-done:
		if err != nil {
			a.Events.Warnf("devtool agent hook: %v", err)
		}
	case <-time.After(agentHookTimeout):
		a.Events.Warnf("devtool agent hook: gave up after %s", agentHookTimeout)
	}
}

func (a *App) observeAgent(ctx context.Context, call AgentHookCall) error {
	event, err := call.event()
	if err != nil || agent.Headless() {
		return err
	}
	sessions, err := a.sessionsWith(userSettings(ctx), PaneOptions{})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, agentHookStepTimeout)
	defer cancel()
	return sessions.Observe(ctx, event, relay.Redactor(outboundRedactor).Clean)
}

func (c AgentHookCall) event() (agent.Event, error) {
	if c.JSON != nil {
		return agent.ParseEvent(c.Runtime, c.Event, c.JSON)
	}
	var data json.RawMessage
	read := make(chan error, 1)
	// A decoder needs no end of input, which not every agent gives.
	go func() { read <- json.NewDecoder(io.LimitReader(c.Input, agent.MaxEvent)).Decode(&data) }()
	select {
	case err := <-read:
		if err != nil {
			return agent.Event{}, fmt.Errorf("the event is not JSON of up to %d MiB: %w", agent.MaxEvent>>20, err)
		}
		return agent.ParseEvent(c.Runtime, c.Event, data)
	case <-time.After(agentHookStepTimeout):
		return agent.Event{}, fmt.Errorf("no event came within %s", agentHookStepTimeout)
	}
}

// userSettings is for a process that nobody watches. A faulty file is reported
// where it matters: by the redactor, and before any agent is run.
func userSettings(ctx context.Context) config.Settings {
	if cfg, err := config.Load(ctx, nil); err == nil {
		return cfg.Settings
	}
	return config.Defaults()
}

// AddAgentHook makes a runtime call this program on each event.
func AddAgentHook(ctx context.Context, name string) (agent.Setup, error) {
	runtime, err := userRuntime(ctx, name)
	if err != nil {
		return agent.Setup{}, err
	}
	program, err := ownPath()
	if err != nil {
		program = "devtool"
	}
	return runtime.AddHook(program)
}

// RemoveAgentHook undoes AddAgentHook.
func RemoveAgentHook(ctx context.Context, name string) (agent.Setup, error) {
	runtime, err := userRuntime(ctx, name)
	if err != nil {
		return agent.Setup{}, err
	}
	return runtime.RemoveHook()
}

// userRuntime leaves any repository out: a runtime's hooks are the user's, whatever the folder.
func userRuntime(ctx context.Context, name string) (agent.Runtime, error) {
	cfg, err := config.Load(ctx, nil)
	if err != nil {
		return agent.Runtime{}, err
	}
	return agent.Find(cfg, name)
}
