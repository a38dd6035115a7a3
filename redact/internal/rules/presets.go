package rules

import "devtool/redact/internal/match"

// Presets returns the opt-in rules for personal data, as fresh values that the
// caller may rename.
func Presets() []*match.Rule {
	pattern, _ := match.Compile(`\b\d{3}-\d{2}-\d{4}\b`, false)
	return []*match.Rule{{ID: "ssn", Description: "US Social Security number", Pattern: pattern, Applies: outsideLockFiles}}
}
