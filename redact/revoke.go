package redact

import (
	"slices"

	"devtool/internal/report"
	"devtool/redact/internal/match"
	"devtool/redact/internal/rules"
)

// addRevokeHints says where to revoke each known provider's secret. It is for
// findings that may have left the machine, once their hints are final.
func (r *Redactor) addRevokeHints(findings []report.Finding) {
	for i := range findings {
		f := &findings[i]
		if f.Hint == "" { // nothing is to be done, as for a kept value
			continue
		}
		found := slices.IndexFunc(r.rules, func(rule *match.Rule) bool { return rule.ID == f.Rule })
		if found < 0 {
			continue
		}
		place := rules.RevokePlace(r.rules[found])
		if place != "" {
			f.Hint += "; to revoke it, go to " + place
		}
	}
}
