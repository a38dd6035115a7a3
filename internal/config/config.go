// Package config is the one loader of devtool's settings. It merges defaults,
// the user's file, the team's, the local one and DEVTOOL_* variables, and keeps
// a cloned repository from running commands or redirecting tokens.
//
// Each table is a struct in a file of its own. Field tags say the rest, and
// apply to everything below the field:
//
//	toml:"name"    the key
//	toml:"-"       a map that takes the table's other keys
//	doc:"..."      one sentence for the reference and the schema
//	enum:"a,b"     the values allowed
//	env:"NAME"     a variable besides DEVTOOL_<TABLE>_<KEY>
//	is:"command"   is run: the team's value is withheld until `devtool trust`
//	is:"personal"  may not be set by the team's file
//	is:"secret"    is personal, and hidden by `config show`
package config

import (
	"errors"
	"time"

	"devtool/internal/git"
)

// Settings holds a table per tool.
type Settings struct {
	Redact    Redact    `toml:"redact" doc:"Finding and redacting secrets."`
	Hooks     Hooks     `toml:"hooks" doc:"The git hooks."`
	Worktree  Worktree  `toml:"worktree" doc:"Creating and launching worktrees."`
	Release   Release   `toml:"release" doc:"The release gates."`
	Checklist Checklist `toml:"checklist" doc:"The removal and guide linters."`
	Pane      Pane      `toml:"pane" doc:"Workers in tmux panes."`
	Agent     Agent     `toml:"agent" doc:"Coding agents."`
	Relay     Relay     `toml:"relay" doc:"The reply relay." is:"personal"`
}

// Defaults are the settings with no configuration at all.
func Defaults() Settings {
	return Settings{
		Redact:    defaultRedact(),
		Hooks:     defaultHooks(),
		Worktree:  defaultWorktree(),
		Release:   defaultRelease(),
		Checklist: defaultChecklist(),
		Pane:      defaultPane(),
		Agent:     defaultAgent(),
		Relay:     defaultRelay(),
	}
}

// Config is the effective settings, and where they came from.
type Config struct {
	Settings
	// Personal is the settings without the team's file, for choices that a
	// repository must not make on a person's behalf.
	Personal Settings
	// Dir is where relative paths start. It is "" unless LoadIn set it.
	Dir string
	// Committed, if LoadAt set it, holds the team's files in place of the working tree.
	Committed *git.Files

	origins  map[string]string
	commands []Command
	repoKey  string
}

// Duration is a length of time written as "90s" or "1h30m".
type Duration time.Duration

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil || parsed < 0 {
		return errors.New(`must be a length of time such as "90s" or "10m"`)
	}
	*d = Duration(parsed)
	return nil
}

// MarshalText implements encoding.TextMarshaler.
func (d Duration) MarshalText() ([]byte, error) { return []byte(time.Duration(d).String()), nil }
