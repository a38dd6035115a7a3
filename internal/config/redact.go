package config

// Redact is the [redact] table.
type Redact struct {
	AllowPaths     []string `toml:"allow_paths" doc:"Gitignore-style paths that are not scanned. The team's list does not exempt a person's own patterns."`
	StrictBranches []string `toml:"strict_branches" doc:"Branches, as names or globs, on which a match stops even a commit made with --no-verify."`
	WorkingCopy    string   `toml:"working_copy" enum:"keep,redact" doc:"Whether the hook also writes placeholders to the working files."`
}

func defaultRedact() Redact { return Redact{WorkingCopy: "keep"} }
