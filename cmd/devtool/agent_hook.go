package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"devtool/internal/agent"
	"devtool/internal/cmdline"
	"devtool/internal/config"
	"devtool/internal/relay"
)

// An agent waits for its hook, and is told to allow ours ten seconds.
const (
	hookPatience = 2 * time.Second // for a lock, for tmux, for input
	hookLimit    = 8 * time.Second
)

func agentHookCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "hook",
		Usage:     "Take one event from an agent; `agent setup` arranges the calls",
		ArgsUsage: "[RUNTIME] [EVENT] [JSON]",
		Args:      []cmdline.Values{cmdline.Words(agent.Names()...)},
		Description: "It reads the event from standard input, or from a last argument as codex's\nnotify gives it. It prints nothing to stdout and always exits with 0.\n\n" +
			cmdline.Examples("devtool agent hook claude < event.json"),
		Action: action(0, cmdline.AnyNumber, runAgentHook),
	}
}

// runAgentHook never fails: to an agent, status 2 means "do not stop" or "refuse this prompt".
func runAgentHook(ctx context.Context, c *call) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if r := recover(); r != nil {
				done <- fmt.Errorf("%v", r)
			}
		}()
		done <- observeAgent(ctx, c)
	}()
	select {
	case err := <-done:
		if err != nil {
			c.Warnf("devtool agent hook: %v", err)
		}
	case <-time.After(hookLimit):
		c.Warnf("devtool agent hook: gave up after %s", hookLimit)
	}
	return nil
}

func observeAgent(ctx context.Context, c *call) error {
	event, err := readAgentEvent(c)
	if err != nil || agent.Headless() {
		return err
	}
	client, err := c.app.Panes(paneOptions(c))
	if err != nil {
		return err
	}
	sessions, err := agent.Open(userSettings(ctx).Agent, client)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, hookPatience)
	defer cancel()
	return sessions.Observe(ctx, event, relay.Redactor(outboundRedactor).Clean)
}

func readAgentEvent(c *call) (agent.Event, error) {
	var runtime, name string
	var data json.RawMessage
	for _, arg := range c.Args {
		switch {
		case strings.HasPrefix(arg, "{"):
			data = []byte(arg)
		case slices.Contains(agent.Names(), arg):
			runtime = arg
		default:
			name = arg
		}
	}
	if data != nil {
		return agent.ParseEvent(runtime, name, data)
	}
	read := make(chan error, 1)
	go func() { read <- json.NewDecoder(io.LimitReader(c.In, agent.MaxEvent)).Decode(&data) }() // needs no end of input
	select {
	case err := <-read:
		if err != nil {
			return agent.Event{}, fmt.Errorf("the event is not JSON of up to %d MiB: %w", agent.MaxEvent>>20, err)
		}
		return agent.ParseEvent(runtime, name, data)
	case <-time.After(hookPatience):
		return agent.Event{}, fmt.Errorf("no event came within %s", hookPatience)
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
