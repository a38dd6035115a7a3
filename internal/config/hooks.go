package config

// Hooks is the [hooks] table.
type Hooks struct {
	Skip []string `toml:"skip" is:"personal" enum:"pre-commit,pre-merge-commit,prepare-commit-msg,commit-msg,post-rewrite,pre-push" doc:"Hooks whose work devtool leaves out. Any earlier hook still runs."`
}

func defaultHooks() Hooks { return Hooks{} }
