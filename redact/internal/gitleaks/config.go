// Package gitleaks reads a repository's .gitleaks.toml and .gitleaksignore, so
// that people who leave gitleaks keep their rules and their exemptions.
package gitleaks

import (
	"fmt"
	"regexp"
	"slices"

	"devtool/redact/internal/match"
)

// The files that are read, in the repository's top folder.
const (
	configName = ".gitleaks.toml"
	ignoreName = ".gitleaksignore"
)

// Config is what a repository says to gitleaks. Its methods take a nil
// receiver, and are safe for concurrent use.
type Config struct {
	Rules []*match.Rule
	// Notes names each thing that was not understood, with its file and key.
	Notes []string

	global     []*allowlist
	byRule     map[string][]*allowlist // by our id, so also for built-in rules
	disabled   map[string]bool
	pathRules  []pathRule
	ignored    map[place][]string // the commits in which; "" for any
	ownRuleIDs map[string]bool
}

// pathRule forbids a file by its name alone.
type pathRule struct {
	rule *match.Rule
	path *regexp.Regexp
}

// Finding is what an exemption can depend on.
type Finding struct {
	Rule, Path       string
	Commit           string // "" outside history
	Line             int
	Secret, LineText []byte
}

// Load reads the files in root. It returns nil when there are none.
func Load(root string) (*Config, error) {
	return LoadWith(func(name string) ([]byte, error) { return readInside(root, name) })
}

// Reader gives the text of a file, named from the top of the repository. Its error
// matches fs.ErrNotExist for a missing one, and git.ErrOutside for what is no file inside.
type Reader func(name string) ([]byte, error)

// LoadWith is Load for files that need not be on disk.
func LoadWith(read Reader) (*Config, error) {
	c := &Config{}
	file, err := c.readChain(read)
	if err != nil {
		return nil, err
	}
	if err := c.readIgnored(read); err != nil || file == nil && c.ignored == nil {
		return nil, err
	}
	if file != nil {
		if err := c.build(file); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// Allows reports whether the files exempt a finding, of their own rules or of
// the built-in ones.
func (c *Config) Allows(f Finding) bool {
	if c == nil {
		return false
	}
	if c.disabled[f.Rule] || c.isIgnored(f) {
		return true
	}
	seen := subject{path: f.Path, commit: f.Commit, secret: f.Secret, match: f.Secret, line: f.LineText}
	if !c.ownRuleIDs[f.Rule] {
		seen.match = withKey(f.LineText, f.Secret)
	}
	return c.allowed(f.Rule, seen)
}

func (c *Config) allowed(rule string, s subject) bool {
	allows := func(a *allowlist) bool { return a.allows(s) }
	return slices.ContainsFunc(c.byRule[rule], allows) || slices.ContainsFunc(c.global, allows)
}

// ForbiddenPath returns the rule that forbids a file whatever it holds, or nil.
func (c *Config) ForbiddenPath(path string) *match.Rule {
	if c == nil {
		return nil
	}
	for _, r := range c.pathRules {
		if r.path.MatchString(path) && !c.Allows(Finding{Rule: r.rule.ID, Path: path}) {
			return r.rule
		}
	}
	return nil
}

func (c *Config) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.Notes, note) {
		c.Notes = append(c.Notes, note)
	}
}
