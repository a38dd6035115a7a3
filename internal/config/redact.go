package config

// Redact is the [redact] table.
type Redact struct {
	AllowPaths     []string `toml:"allow_paths" doc:"Gitignore-style paths that are not scanned. The team's list does not exempt a person's own patterns."`
	Builtin        bool     `toml:"builtin" doc:"Whether the built-in rules apply."`
	Disable        []string `toml:"disable" doc:"Built-in rules to switch off, by the ids that devtool redact rules lists."`
	Baseline       string   `toml:"baseline" doc:"The file of accepted findings, from the top of the repository."`
	StrictBranches []string `toml:"strict_branches" doc:"Branches, as names or globs, on which git commit --no-verify fails."`
	WorkingCopy    string   `toml:"working_copy" enum:"keep,redact" doc:"Whether the hook also writes placeholders to the working files."`
}

func defaultRedact() Redact {
	return Redact{Builtin: true, Baseline: ".devtool-baseline", WorkingCopy: "keep"}
}
