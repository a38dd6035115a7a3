package gitleaks

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
)

// nearby is how far from a match its keyword, its line or a required rule's
// match is looked for. gitleaks looks in the piece of the file that it has read.
const nearby = 16 << 10

func (c *Config) build(f *file) error {
	c.byRule, c.disabled, c.ownRuleIDs = map[string][]*allowlist{}, map[string]bool{}, map[string]bool{}
	for i, entry := range f.Rules {
		entry.ID = cmp.Or(entry.ID, entry.Description, fmt.Sprintf("gitleaks-rule-%d", i+1))
		if err := c.addRule(entry, f.Rules); err != nil {
			return errs.Errorf("%s: rule %q: %w", entry.from, entry.ID, err).WithHint("mend or remove the rule")
		}
	}
	for _, entry := range f.Allowlists {
		list := c.newAllowlist(entry, "allowlists")
		if list != nil && len(entry.TargetRules) == 0 {
			c.global = append(c.global, list)
		}
		for _, id := range entry.TargetRules {
			c.attach(list, c.ours(id, entry.from, "allowlists.targetRules"))
		}
	}
	for _, id := range f.Extend.DisabledRules {
		ids := counterparts(id)
		if !slices.Contains(f.dropped, id) {
			ids = c.ours(id, configName, "extend.disabledRules")
		}
		for _, ours := range ids {
			c.disabled[ours] = !c.ownRuleIDs[ours] // it only stops a rule from being inherited
		}
	}
	return nil
}

// ours lists the rules here that a gitleaks id stands for.
func (c *Config) ours(id, from, key string) []string {
	ids := counterparts(id)
	if own := alias(id); c.ownRuleIDs[own] && !slices.Contains(ids, own) {
		ids = append(ids, own)
	}
	if len(ids) == 0 {
		c.notef("%s: %s: no rule here stands for %q, so it has no effect", from, key, id)
	}
	return ids
}

func (c *Config) attach(list *allowlist, ids []string) {
	for _, id := range ids {
		if list != nil {
			c.byRule[id] = append(c.byRule[id], list)
		}
	}
}

func (c *Config) addRule(e ruleEntry, all []ruleEntry) error {
	key := fmt.Sprintf("rules[%q]", e.ID)
	if e.Regex == "" && (e.Entropy != 0 || e.SecretGroup != 0 || len(e.Keywords) > 0) {
		c.notef("%s: %s: entropy, secretGroup and keywords have no effect on a rule without a regex", e.from, key)
	}
	if e.Regex == "" && e.Path != "" && len(counterparts(e.ID)) > 0 {
		c.notef("%s: %s.path: a built-in rule cannot be limited to some paths, so it has no effect", e.from, key)
	} else if (e.Regex != "" || e.Path != "") && !e.SkipReport {
		if err := c.define(e, all); err != nil {
			return err
		}
	}
	if e.SkipReport {
		return nil
	}
	ids := c.ours(e.ID, e.from, key)
	for _, entry := range e.Allowlists {
		c.attach(c.newAllowlist(entry, key+".allowlists"), ids)
	}
	return nil
}

func (c *Config) define(e ruleEntry, all []ruleEntry) (err error) {
	rule := &match.Rule{ID: alias(e.ID), Description: cmp.Or(e.Description, "Matches a rule of "+e.from)}
	if strings.HasPrefix(e.ID, "generic") || e.Regex == "" {
		rule.Action = match.Block // too often wrong to rewrite by, or nothing to rewrite
	}
	c.ownRuleIDs[rule.ID] = true
	if e.Path != "" {
		path, err := regexp.Compile(e.Path)
		if err != nil {
			return fmt.Errorf("path: %w", err)
		}
		rule.Applies = path.MatchString
		if e.Regex == "" {
			c.pathRules = append(c.pathRules, pathRule{rule, path})
			return nil
		}
	}
	source, lead := cutLeadIn(e.Regex)
	rule.Pattern, err = match.CompileRaw(source, e.SecretGroup)
	if errors.Is(err, match.ErrMatchesEmpty) {
		c.notef("%s: rules[%q].regex: %v, so the rule has no effect", e.from, e.ID, err)
		return nil
	}
	if err != nil {
		return fmt.Errorf("regex: %w", err)
	}
	required, err := requirements(e, all)
	keywords := lowered(e.Keywords)
	rule.Keywords = keywords
	rule.Accept = func(t *match.Text, secret, whole match.Span) bool {
		whole = lead.widen(t.Data, whole)
		switch {
		case e.Entropy != 0 && literal.Entropy(t.Bytes(secret)) <= e.Entropy:
			return false
		case keywords != nil && !containsAny(t.Bytes(whole), keywords) && !containsAny(t.Bytes(around(t, whole)), keywords):
			return false
		case slices.ContainsFunc(required, func(r requirement) bool { return !r.met(t, whole) }):
			return false
		}
		return !c.allowed(rule.ID, subject{path: t.Path, secret: t.Bytes(secret), match: t.Bytes(whole), line: t.Bytes(linesOf(t, whole))})
	}
	c.Rules = append(c.Rules, rule)
	return err
}

func around(t *match.Text, s match.Span) match.Span {
	return match.Span{Start: max(0, s.Start-nearby), End: min(len(t.Data), s.End+nearby)}
}

func linesOf(t *match.Text, s match.Span) match.Span {
	lines := around(t, s)
	lines.Start += bytes.LastIndexByte(t.Data[lines.Start:s.Start], '\n') + 1
	last := max(s.Start, s.End-1)
	if i := bytes.IndexAny(t.Data[last:lines.End], "\r\n"); i >= 0 {
		lines.End = last + i
	}
	return lines
}

// alias makes an id fit to stand in a placeholder.
func alias(id string) string {
	id = strings.Map(func(r rune) rune {
		if match.ValidAlias(string(r)) {
			return r
		}
		return '-'
	}, id)
	for !match.ValidAlias(id) && id != "" {
		id = strings.ToValidUTF8(id[:len(id)-1], "")
	}
	return id
}
