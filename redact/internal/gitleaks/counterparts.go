package gitleaks

import (
	"devtool/redact/internal/match"
	"devtool/redact/internal/rules"
)

// counterparts lists the built-in rules that do the work of one of gitleaks' default rules.
func counterparts(id string) (ids []string) {
	for _, rule := range rules.Builtin() {
		if rule.ID == id || id == "generic-api-key" && rule.Action == match.Warn && rule.ID != "" {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}
