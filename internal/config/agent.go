package config

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"devtool/internal/errs"
	"devtool/internal/words"
)

// Agent is the [agent] table.
type Agent struct {
	Default string       `toml:"default" doc:"The runtime of a new session when none is named: codex, claude, copilot or one of your own."`
	Codex   AgentRuntime `toml:"codex" doc:"OpenAI's Codex CLI."`
	Claude  AgentRuntime `toml:"claude" doc:"Anthropic's Claude Code."`
	Copilot AgentRuntime `toml:"copilot" doc:"GitHub's Copilot CLI."`

	Others map[string]AgentRuntime `toml:"-" doc:"Any other agent. It needs start."`
}

// AgentRuntime adjusts one runtime. Whatever can widen an agent's permissions
// counts as a command, so a repository cannot set it without being trusted.
type AgentRuntime struct {
	Model      string   `toml:"model" doc:"The model to ask for."`
	Agent      string   `toml:"agent" is:"command" doc:"The custom agent to run as. Not for codex."`
	AllowTools []string `toml:"allow_tools" is:"command" doc:"Tools that may run without asking. Not for codex."`
	DenyTools  []string `toml:"deny_tools" is:"command" doc:"Tools that may never run. Not for codex."`
	AddDirs    []string `toml:"add_dirs" is:"command" doc:"Further folders that the agent may use."`
	Args       []string `toml:"args" is:"command" doc:"Further arguments for every run."`

	Command        []string `toml:"command" is:"command" doc:"The program, with any leading arguments, in place of the runtime's name."`
	Start          []string `toml:"start" is:"command" doc:"Arguments that start a session in a pane; {options}, {id} and {prompt} are filled in."`
	Resume         []string `toml:"resume" is:"command" doc:"Arguments that resume a session in a pane."`
	Headless       []string `toml:"headless" is:"command" doc:"Arguments that start a session with no pane; without {prompt}, the prompt goes to standard input."`
	HeadlessResume []string `toml:"headless_resume" is:"command" doc:"Arguments that add one turn to a session with no pane."`
	Home           string   `toml:"home" is:"personal" doc:"The folder in which the runtime keeps its sessions and settings."`

	// A pane belongs to no repository, so these are read from the user's own file.
	PermissionTitles []string  `toml:"permission_titles" is:"personal" doc:"How the questions start that approve and deny may answer."`
	ApproveWith      string    `toml:"approve_with" is:"personal" enum:"enter,y,number" doc:"The key that says yes to such a question."`
	Working          []Pattern `toml:"working" is:"personal" doc:"Regular expressions for what its screen shows during a turn, besides a spinner."`
	Idle             []Pattern `toml:"idle" is:"personal" doc:"Regular expressions for its input line."`
	Placeholders     []string  `toml:"placeholders" is:"personal" doc:"How the hints start that it shows on an empty input line."`
}

func defaultAgent() Agent { return Agent{Default: "claude"} }

// Runtimes gives the settings of every agent, by its name.
func (a Agent) Runtimes() map[string]AgentRuntime {
	all := map[string]AgentRuntime{"codex": a.Codex, "claude": a.Claude, "copilot": a.Copilot}
	maps.Copy(all, a.Others)
	return all
}

// Pattern is a regular expression that is known to compile.
type Pattern string

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Pattern) UnmarshalText(text []byte) error {
	if _, err := regexp.Compile(string(text)); err != nil {
		return fmt.Errorf("must be regular expressions: %w", err)
	}
	*p = Pattern(text)
	return nil
}

// agentEntry is any value in [agent]. It takes the text of "default" too, and drops it.
type agentEntry AgentRuntime

func (*agentEntry) UnmarshalText([]byte) error { return nil }

// readOtherAgents fills Others, which the decoder passes over, in a file that has such tables.
func (l *layer) readOtherAgents(text []byte) error {
	names := l.otherAgents()
	if len(names) == 0 {
		return nil
	}
	var file struct{ Agent map[string]agentEntry }
	err := toml.Unmarshal(text, &file)
	l.values.Agent.Others = map[string]AgentRuntime{}
	for _, name := range names {
		l.values.Agent.Others[name] = AgentRuntime(file.Agent[name])
	}
	return err
}

// otherAgents names the tables in [agent] that are not built in.
func (l *layer) otherAgents() (names []string) {
	builtIn := Agent{}.Runtimes()
	for key := range l.origins {
		name, isAgent := strings.CutPrefix(key, "agent.")
		_, isBuiltIn := builtIn[name]
		if isAgent && !isBuiltIn && name != "default" && !strings.Contains(name, ".") {
			names = append(names, name)
		}
	}
	return names
}

// checkAgents tells an agent of the user's own from a misspelt one by its start, which any layer may set.
func (c *Config) checkAgents(layers []*layer) error {
	known := slices.Sorted(maps.Keys(Agent{}.Runtimes()))
	for _, l := range layers {
		for _, name := range l.otherAgents() {
			key := "agent." + name
			hasStart := slices.ContainsFunc(layers, func(other *layer) bool { return other.origins[key+".start"] != "" })
			if !hasStart {
				return errs.Errorf("%s: unknown key %q", l.origins[key], key).WithHint("%s", suggestAgent(name, known))
			}
			known = append(known, name)
		}
	}
	if !slices.Contains(known, c.Agent.Default) {
		return errs.Errorf(`%s: agent.default must be one of "%s"`, c.Origin("agent.default"), strings.Join(known, `", "`)).
			WithHint("%s", suggestAgent(c.Agent.Default, known))
	}
	return nil
}

func suggestAgent(name string, known []string) string {
	if nearest := words.Nearest(name, known); nearest != "" {
		return fmt.Sprintf("did you mean %q?", "agent."+nearest)
	}
	return fmt.Sprintf(`to add an agent, set start in [agent.%s], such as ["{prompt}"]`, name)
}
