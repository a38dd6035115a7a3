package pane

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Approval is how an agent is told yes.
type Approval string

// The values are the words of the settings.
const (
	ByEnter  Approval = "enter"  // select the option, then Enter
	ByLetter Approval = "y"      // that key
	ByNumber Approval = "number" // the option's number
)

// Signs is what one agent's screen means. A pane is read by those of every agent, since
// a wrapper can hide which one it runs.
type Signs struct {
	Agent string
	// PermissionTitles start the questions that approve and deny may answer. Escape denies each.
	PermissionTitles []string
	Approval         Approval
	// Working are regular expressions for what it shows during a turn, besides a spinner.
	Working []string
	// Idle are regular expressions for its input line, where that starts with none of > ❯ ›.
	Idle []string
	// Placeholders start what it shows on an empty input line.
	Placeholders []string
}

// DefaultSigns are those of the agents that devtool knows.
func DefaultSigns() []Signs {
	const escToInterrupt = `(?i)\besc\s+(to\s+)?interrupt`
	return []Signs{{
		Agent: "claude", Approval: ByEnter,
		PermissionTitles: []string{
			"Do you want to proceed?", "Do you want to make this edit to", "Do you want to create", "Do you want to overwrite",
			"Do you want to allow Claude to fetch this content?", "Do you want to allow this connection?",
		},
		Working:      []string{escToInterrupt},
		Placeholders: []string{`Try "`, "Press up to edit queued messages"},
	}, {
		Agent: "codex", Approval: ByLetter,
		PermissionTitles: []string{"Would you like to run the following command?", "Would you like to make the following edits?"},
		Working:          []string{escToInterrupt},
		Placeholders:     []string{"Ask Codex to do anything"},
	}, {
		Agent: "copilot", Approval: ByNumber,
		PermissionTitles: []string{"Do you want to run this command?", "Do you want to edit"},
		Working:          []string{escToInterrupt, `(?i)\(esc\s+to\s+cancel`},
		Placeholders:     []string{"Type @ to mention files", "Enter @ to mention files"},
	}}
}

// reader judges screens by some signs.
type reader struct {
	signs         []Signs
	working, idle []*regexp.Regexp
}

// newReader takes patterns that the settings have checked.
func newReader(signs []Signs) *reader {
	r := &reader{signs: signs}
	for _, s := range signs {
		for _, pattern := range s.Working {
			r.working = append(r.working, regexp.MustCompile(pattern))
		}
		for _, pattern := range s.Idle {
			r.idle = append(r.idle, regexp.MustCompile(pattern))
		}
	}
	return r
}

var defaultReader = sync.OnceValue(func() *reader { return newReader(DefaultSigns()) })

// UseSigns has the client read screens by what load gives, which is called once, when it is first needed.
func (c *Client) UseSigns(load func() []Signs) {
	c.ownReader = sync.OnceValue(func() *reader { return newReader(load()) })
}

func (c *Client) reader() *reader {
	if c.ownReader == nil {
		return defaultReader()
	}
	return c.ownReader()
}

// askerOf finds the agent with whose permission question the squashed text starts.
func (r *reader) askerOf(text string) (Signs, bool) {
	text = strings.TrimLeftFunc(text, isDecoration)
	for _, signs := range r.signs {
		if startsWithAny(text, signs.PermissionTitles) {
			return signs, true
		}
	}
	return Signs{}, false
}

func (r *reader) isPlaceholder(text string) bool {
	return slices.ContainsFunc(r.signs, func(s Signs) bool { return startsWithAny(squash(text), s.Placeholders) })
}

func startsWithAny(squashed string, starts []string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return squash(start) != "" && strings.HasPrefix(squashed, squash(start)) })
}

func matchesAny(patterns []*regexp.Regexp, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern *regexp.Regexp) bool { return pattern.MatchString(text) })
}
