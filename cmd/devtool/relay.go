package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"devtool/internal/cmdline"
	"devtool/internal/config"
	"devtool/internal/relay"
	"devtool/internal/run"
	"devtool/internal/words"
)

func relayCommands() []*cmdline.Command {
	return []*cmdline.Command{{
		Name:        "relay",
		Usage:       "Answer your agents from Telegram or iMessage",
		Description: cmdline.Examples("devtool relay serve", "devtool relay route '@login run the tests'", "devtool relay status"),
		Subcommands: []*cmdline.Command{relayServeCommand(), relayRouteCommand(), relayStatusCommand(), {
			Name: "work", Hidden: true, Usage: "Do one session's queued jobs", ArgsUsage: "KEY", Action: action(1, 1, workRelay),
		}},
	}}
}

// relay opens the relay as the current folder configures it.
func (c *call) relay(ctx context.Context) (*relay.Relay, error) {
	cfg, err := c.app.Config(ctx)
	if err != nil {
		return nil, err
	}
	return c.relayWith(cfg.Settings)
}

func (c *call) relayWith(settings config.Settings) (*relay.Relay, error) {
	for _, name := range relay.TokenVariables {
		_ = os.Unsetenv(name) // it was read above; agents and tmux servers are not to inherit it
	}
	client, err := c.app.Panes(paneOptions(c))
	if err != nil {
		return nil, err
	}
	client.Session = settings.Pane.Session
	client.EnterDelay = time.Duration(settings.Pane.EnterDelay)
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return relay.New(relay.Options{
		Settings: settings, Dir: c.app.Dir, Panes: client, Redactor: outboundRedactor,
		Worker: run.Cmd{Name: self, Args: []string{"relay", "work", "--"}},
		Logf: func(format string, args ...any) {
			c.Err.Printf("%s %s\n", time.Now().Format(time.DateTime), words.Safe(fmt.Sprintf(format, args...)))
		},
	})
}

func workRelay(ctx context.Context, c *call) error {
	r, err := c.relayWith(userSettings(ctx))
	if err != nil {
		return err
	}
	return r.Work(ctx, c.Arg(0))
}
