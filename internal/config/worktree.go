package config

// Worktree is the [worktree] table.
type Worktree struct {
	Branch    string   `toml:"branch" doc:"Template for an issue's branch, from {issue}, {slug} and {repo}."`
	Path      string   `toml:"path" doc:"Template for a worktree's folder, relative to the main worktree, from {issue}, {slug}, {repo} and {branch}."`
	Include   []string `toml:"include" doc:"Gitignore-style patterns of ignored files to copy into a new worktree, besides those in .worktreeinclude."`
	Setup     []string `toml:"setup" is:"command" doc:"Shell commands that set a new worktree up, in place of the install and build that its lock files imply."`
	Launch    string   `toml:"launch" enum:"auto,editor,tmux,shell,none" doc:"What to open in a worktree; auto is an editor if one is found."`
	Editor    string   `toml:"editor" is:"command" doc:"The editor's command, from {path}, {issue}, {branch} and {port}; by default the first known one on PATH."`
	PortFirst int      `toml:"port_first" doc:"The lowest port that is given to a worktree."`
	PortLast  int      `toml:"port_last" doc:"The highest port that is given to a worktree."`
	PortCount int      `toml:"port_count" doc:"How many ports in a row each worktree gets."`
}

func defaultWorktree() Worktree {
	return Worktree{
		Branch: "{issue}-{slug}", Path: "../{repo}.wt/{issue}-{slug}", Launch: "auto",
		PortFirst: 20000, PortLast: 29999, PortCount: 10,
	}
}
