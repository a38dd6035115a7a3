// Package rules holds what is found with no set-up: sure rules for credentials
// with a known form, guesses from names and values, and the opt-in presets for
// personal data. Nothing here is compiled, and nothing is sent anywhere.
package rules

import (
	"sync"

	"devtool/redact/internal/match"
)

// Builtin returns every rule to put in a Set, not to be changed. One with no ID
// is a probe that reports under other rules' names, and is not to be listed.
func Builtin() []*match.Rule { return builtin() }

var builtin = sync.OnceValue(func() []*match.Rule {
	p := func(t *match.Text, anchor match.Span) {}
	rule := &match.Rule{ID: "github-pat", Description: "GitHub personal access token", Anchors: []string{"ghp_"}, Probe: p}
	rule.Probe = func(t *match.Text, anchor match.Span) {
		if end := alnum.skip(t.Data, anchor.End, 37); end-anchor.End == 36 {
			t.Report(rule, match.Span{Start: anchor.Start, End: end})
		}
	}
	return []*match.Rule{rule}
})
