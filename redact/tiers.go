package redact

import (
	"devtool/internal/report"
	"devtool/internal/trace"
	"devtool/redact/internal/match"
)

// settledAction is a rule's action once Likely is replaced by what it leads to here.
func (r *Redactor) settledAction(rule *match.Rule) match.Action {
	switch {
	case rule.Action != match.Likely:
		return rule.Action
	case r.RedactLikely, r.config.Redact.Likely == "redact":
		return match.Redact
	case r.config.Redact.Likely == "warn":
		return match.Warn
	}
	return match.Block
}

// actionOf is what a rule's match does to a commit.
func (r *Redactor) actionOf(rule *match.Rule) match.Action {
	action := r.settledAction(rule)
	if action == match.Redact && r.blocksBuiltIn(rule) {
		return match.Block
	}
	return action
}

// blocksBuiltIn reports whether redact.action keeps this rule's placeholders out of commits.
func (r *Redactor) blocksBuiltIn(rule *match.Rule) bool {
	return r.config.Redact.Action == "block" && r.sourceOf(rule) == "built-in"
}

func (r *Redactor) redactsInCommit(o occurrence) bool { return r.actionOf(o.rule) == match.Redact }

// canRedact is for the commands that are asked to redact, over which redact.action has no say.
func (r *Redactor) canRedact(o occurrence) bool { return r.settledAction(o.rule) == match.Redact }

func (r *Redactor) isError(o occurrence) bool { return r.settledAction(o.rule) != match.Warn }

// awaitsChoice reports whether a match is a likely secret that the person must redact or allow.
func (r *Redactor) awaitsChoice(rule *match.Rule) bool {
	return rule.Action == match.Likely && r.settledAction(rule) == match.Block
}

// offerChoice has describe's hint for a likely secret give the two ways on.
func (r *Redactor) offerChoice(describe findingText, redactCommand, orElse string) findingText {
	return func(rule *match.Rule, n int) report.Finding {
		f := describe(rule, n)
		if r.awaitsChoice(rule) {
			f.Hint = "`" + redactCommand + " --likely` redacts it; if it is no secret, " + orElse
		}
		return f
	}
}

// asReported gives a likely secret's rule as a plain guess, where redact.likely says to warn.
func (r *Redactor) asReported(rule *match.Rule) *match.Rule {
	if rule.Action != match.Likely || r.settledAction(rule) != match.Warn {
		return rule
	}
	demoted := *rule
	demoted.Action = match.Warn
	return &demoted
}

// tierOf names how sure a built-in rule is, and is "" for any other.
func (r *Redactor) tierOf(rule *match.Rule) string {
	switch {
	case r.sourceOf(rule) != "built-in":
		return ""
	case rule.Action == match.Likely:
		return "likely"
	case rule.Action == match.Warn:
		return "guess"
	}
	return "sure"
}

// traceTier says under --debug why a match got its tier.
func (r *Redactor) traceTier(path string, m match.Match) {
	if !trace.Enabled() || r.tierOf(m.Rule) == "" {
		return
	}
	place := report.Finding{File: path, Line: m.Line}.Location()
	if m.Why == nil {
		trace.Printf("%s: %s, tier %s: %s", place, m.Rule.ID, r.tierOf(m.Rule), m.Rule.Description)
		return
	}
	trace.Printf("%s: %s, tier %s: found by %s; %s", place, m.Rule.ID, r.tierOf(m.Rule), m.Why.Place, m.Why.Reason)
}
