package config

// Redact is the [redact] table.
type Redact struct {
	Action         string   `toml:"action" enum:"redact,block" doc:"What a built-in rule does to a commit: replace the match, or stop the commit."`
	AllowPaths     []string `toml:"allow_paths" doc:"Gitignore-style paths that are not scanned. The team's list does not exempt a person's own patterns."`
	Builtin        bool     `toml:"builtin" doc:"Whether the built-in rules apply."`
	Disable        []string `toml:"disable" doc:"Built-in rules to switch off, by the ids that devtool redact rules lists, or placeholder."`
	Baseline       string   `toml:"baseline" doc:"The file of accepted findings, from the top of the repository."`
	Filter         bool     `toml:"filter" doc:"Whether git keeps the real values in redacted working files, and sees those files as unchanged."`
	Likely         string   `toml:"likely" enum:"block,redact,warn" doc:"What a likely secret does to a commit: stop it, be replaced, or only warn."`
	StrictBranches []string `toml:"strict_branches" doc:"Branches, as names or globs, on which git commit --no-verify fails."`
	WorkingCopy    string   `toml:"working_copy" enum:"keep,redact" doc:"Whether the hook also writes placeholders to the working files."`

	Patterns map[string]RedactPattern `toml:"patterns" doc:"Patterns that the team shares, by alias."`
}

// RedactPattern is a [redact.patterns.ALIAS] table.
type RedactPattern struct {
	Pattern     string   `toml:"pattern" doc:"A regular expression."`
	Literal     string   `toml:"literal" doc:"Plain text, in place of a pattern. Remember that this file is committed."`
	Preset      string   `toml:"preset" doc:"A preset such as phone-us, in place of a pattern."`
	IgnoreCase  bool     `toml:"ignore_case" doc:"Whether it matches in any letter case."`
	Paths       []string `toml:"paths" doc:"Gitignore-style paths that it applies to; all by default."`
	Action      string   `toml:"action" enum:"redact,block,warn" doc:"What a match leads to; redact by default."`
	Description string   `toml:"description" doc:"Shown with a finding."`
}

func defaultRedact() Redact {
	return Redact{Action: "redact", Builtin: true, Baseline: ".devtool-baseline", Filter: true, Likely: "block", WorkingCopy: "keep"}
}

// PatternOrigin says where a pattern's table starts.
func (c *Config) PatternOrigin(alias string) string {
	for _, key := range []string{"pattern", "literal", "preset"} {
		if origin, set := c.origins["redact.patterns."+alias+"."+key]; set {
			return origin
		}
	}
	return TeamFile
}
