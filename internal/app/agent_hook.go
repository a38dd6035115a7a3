package app

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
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

// RunAgentHook records an agent's event. words are its runtime, its name and its JSON, in any order, as
// far as input does not tell them. It only ever warns: to an agent, a hook that fails means
// "do not stop" or "refuse this prompt".
func (a *App) RunAgentHook(ctx context.Context, words []string, input io.Reader) agent.HookReply {
	replies := make(chan agent.HookReply, 1)
	go func() {
		var reply agent.HookReply
		defer func() {
			if r := recover(); r != nil { // a panic's exit status would be such a failure
				a.Events.Warnf("devtool agent hook: %v", r)
			}
			replies <- reply
		}()
		reply, err := a.observeAgent(ctx, words, input)
		if err != nil {
			a.Events.Warnf("devtool agent hook: %v", err)
		}
	}()
	select {
	case reply := <-replies:
		return reply
	case <-time.After(agentHookTimeout):
		a.Events.Warnf("devtool agent hook: gave up after %s", agentHookTimeout)
		return agent.HookReply{}
	}
}

func (a *App) observeAgent(ctx context.Context, words []string, input io.Reader) (agent.HookReply, error) {
	settings := userSettings(ctx)
	event, err := readEvent(ctx, words, input, agent.NamesIn(settings.Agent))
	if err != nil || agent.Headless() {
		return agent.HookReply{}, err
	}
	sessions, err := a.sessionsWith(settings, PaneOptions{})
	if err != nil {
		return agent.HookReply{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, agentHookStepTimeout)
	defer cancel()
	return sessions.Observe(ctx, event, relay.Redactor(outboundRedactor).Clean)
}

func readEvent(ctx context.Context, words []string, input io.Reader, runtimes []string) (event agent.Event, err error) {
	var runtime, name string
	var data []byte
	for _, word := range words {
		switch {
		case strings.HasPrefix(word, "{"):
			data = []byte(word)
		case slices.Contains(runtimes, word):
			runtime = word
		default:
			name = word
		}
	}
	if data == nil {
		data, err = readHookInput(ctx, input)
	}
	if err != nil {
		return event, err
	}
	return agent.ParseEvent(runtime, name, data)
}

func readHookInput(ctx context.Context, input io.Reader) ([]byte, error) {
	var data json.RawMessage
	read := make(chan error, 1)
	// A decoder needs no end of input, which not every agent gives.
	go func() { read <- json.NewDecoder(io.LimitReader(input, agent.MaxEvent)).Decode(&data) }()
	select {
	case err := <-read:
		if err != nil {
			return nil, fmt.Errorf("the event is not JSON of up to %d MiB: %w", agent.MaxEvent>>20, err)
		}
		return data, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(agentHookStepTimeout):
		return nil, fmt.Errorf("no event came within %s", agentHookStepTimeout)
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

// AddToAgent puts a part of devtool into a runtime's settings.
func AddToAgent(ctx context.Context, name string, part agent.Part) (agent.Setup, error) {
	runtime, err := userRuntime(ctx, name)
	if err != nil {
		return agent.Setup{}, err
	}
	program, err := ownPath()
	if err != nil {
		program = "devtool"
	}
	return runtime.Add(part, program)
}

// RemoveFromAgent undoes AddToAgent.
func RemoveFromAgent(ctx context.Context, name string, part agent.Part) (agent.Setup, error) {
	runtime, err := userRuntime(ctx, name)
	if err != nil {
		return agent.Setup{}, err
	}
	return runtime.Remove(part)
}

// userRuntime leaves any repository out: a runtime's hooks are the user's, whatever the folder.
func userRuntime(ctx context.Context, name string) (agent.Runtime, error) {
	cfg, err := config.Load(ctx, nil)
	if err != nil {
		return agent.Runtime{}, err
	}
	return agent.Find(cfg, name)
}
