package config

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/store"
)

// Command is a setting of the team's that makes devtool run something. Until
// it is trusted, Config holds the value of the layers before it.
type Command struct {
	Key     string
	Value   string // as TOML
	Origin  string
	Trusted bool
}

func (c Command) digest() string {
	sum := sha256.Sum256([]byte(c.Key + "\x00" + c.Value))
	return hex.EncodeToString(sum[:])
}

// trustState lives with the user, where a repository cannot bring its own. It
// keeps every approved value, as worktrees on different branches differ.
type trustState struct {
	Repositories map[string][]string `json:"repositories"`
}

func trustFile() (store.File[trustState], error) {
	dir, err := store.UserDir()
	return store.File[trustState]{Path: filepath.Join(dir, "trust.json"), Version: 1}, err
}

func (c *Config) trustedDigests() ([]string, error) {
	file, err := trustFile()
	if err != nil {
		return nil, err
	}
	state, err := file.Load()
	return state.Repositories[c.repoKey], err
}

// Commands lists the team's commands, trusted or not.
func (c *Config) Commands() []Command {
	return slices.SortedFunc(slices.Values(c.commands), func(a, b Command) int { return strings.Compare(a.Key, b.Key) })
}

// RequireTrust fails if a command at or below key is being withheld. Call it
// before work that would otherwise go on quietly without that command.
func (c *Config) RequireTrust(key string) error {
	for _, command := range c.Commands() {
		if !command.Trusted && strings.HasPrefix(command.Key+".", key+".") {
			return errs.Errorf("%s: %s runs commands that you have not trusted", command.Origin, command.Key).
				WithHint("review them with `devtool trust`")
		}
	}
	return nil
}

// Trust records the team's commands, as they were loaded, for later runs.
func (c *Config) Trust(ctx context.Context) error {
	file, err := trustFile()
	if err != nil {
		return err
	}
	return file.Update(ctx, func(state *trustState) error {
		if state.Repositories == nil {
			state.Repositories = map[string][]string{}
		}
		for _, command := range c.commands {
			if digests := state.Repositories[c.repoKey]; !slices.Contains(digests, command.digest()) {
				state.Repositories[c.repoKey] = append(digests, command.digest())
			}
		}
		return nil
	})
}
