package config

// Agent is the [agent] table.
type Agent struct {
	Default string       `toml:"default" enum:"codex,claude,copilot" doc:"The runtime of a new session when none is named."`
	Codex   AgentRuntime `toml:"codex" doc:"OpenAI's Codex CLI."`
	Claude  AgentRuntime `toml:"claude" doc:"Anthropic's Claude Code."`
	Copilot AgentRuntime `toml:"copilot" doc:"GitHub's Copilot CLI."`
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
}

func defaultAgent() Agent { return Agent{Default: "claude"} }
