package config

import "time"

// Pane is the [pane] table.
type Pane struct {
	Session     string   `toml:"session" doc:"The tmux session for new workers. When empty, the one that devtool runs in, else \"devtool\"."`
	EnterDelay  Duration `toml:"enter_delay" doc:"The pause between a message and its Enter. Agents take an Enter that comes sooner for a line break."`
	WindowState bool     `toml:"window_state" doc:"Put working, blocked or done after a worker's name in that of its tmux window." is:"personal"`
}

func defaultPane() Pane {
	return Pane{EnterDelay: Duration(200 * time.Millisecond), WindowState: true}
}
