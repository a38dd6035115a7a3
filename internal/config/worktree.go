package config

// Worktree is the [worktree] table.
type Worktree struct {
	Branch       string   `toml:"branch" doc:"Template for an issue's branch, from {issue}, {slug} and {repo}."`
	Path         string   `toml:"path" doc:"Template for a worktree's folder, relative to the main worktree, from {issue}, {slug}, {repo} and {branch}."`
	Remote       string   `toml:"remote" doc:"The remote whose default branch work starts from; by default gh's default, else the one that the local default branch tracks, else origin."`
	Include      []string `toml:"include" doc:"Gitignore-style patterns of ignored files to copy into a new worktree, besides those in .worktreeinclude."`
	Setup        []string `toml:"setup" is:"command" doc:"Shell commands that set a new worktree up, in place of the install and build that its lock files imply."`
	ExtraSetup   []string `toml:"extra_setup" is:"command" doc:"Shell commands that run after the install and build, or after setup."`
	Test         string   `toml:"test" is:"command" doc:"The shell command that must pass in a worktree before it is merged."`
	BeforeRemove []string `toml:"before_remove" is:"command" doc:"Shell commands that run in a worktree before it is removed. If one fails, the worktree stays."`
	Launch       string   `toml:"launch" enum:"auto,editor,tmux,shell,none" doc:"What to open in a worktree; auto is an editor if one is found."`
	Editor       string   `toml:"editor" is:"command" doc:"The editor's command, from {path}, {issue}, {branch} and {port}; by default the first known one on PATH."`
	PortFirst    int      `toml:"port_first" doc:"The lowest port that is given to a worktree."`
	PortLast     int      `toml:"port_last" doc:"The highest port that is given to a worktree."`
	PortCount    int      `toml:"port_count" doc:"How many ports in a row each worktree gets."`

	Panes []WorktreePane `toml:"pane" is:"command" doc:"A further pane in each worktree's tmux window, such as a dev server."`
}

// WorktreePane is a [[worktree.pane]] table.
type WorktreePane struct {
	Name string `toml:"name" doc:"What to call the pane; by default its command."`
	Run  string `toml:"run" doc:"A shell command, run at the top of the worktree. Without one the pane is a shell."`
}

func defaultWorktree() Worktree {
	return Worktree{
		Branch: "{issue}-{slug}", Path: "../{repo}.wt/{issue}-{slug}", Launch: "auto",
		PortFirst: 20000, PortLast: 29999, PortCount: 10,
	}
}
