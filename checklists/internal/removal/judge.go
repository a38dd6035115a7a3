package removal

import (
	"strings"

	"devtool/checklists/internal/source"
	"devtool/internal/trace"
)

// verdict is how sure a rule is that a mention is a leftover.
type verdict uint8

const (
	quiet verdict = iota
	doubtful
	sure
)

func (v verdict) String() string { return [...]string{"quiet", "warning", "error"}[v] }

func always(mention) bool { return true }

func firstThatApplies(table []rule, m mention) (rule, bool) {
	kind := kindSets[m.thing.Kind]
	for _, r := range table {
		if r.kinds&kind != 0 && m.spelled >= r.spelled && r.applies(m) {
			return r, true
		}
	}
	return rule{}, false
}

// judge records a thing's leftovers, and reports whether it is worth telling of as removed.
func (a *analysis) judge(t *Thing) bool {
	t.mentions = t.ownMentions()
	defer func() { t.mentions = nil }()
	sign, at := t.findLife()
	t.life = sign.life
	isCandidate := t.life == gone && t.mentions != nil
	if t.Kind.General() && !isCandidate || (general|values).has(t.Kind) && a.isSecret(t) {
		return false
	}
	if t.life == gone {
		trace.Printf("%s %s of %s is gone", t.Kind, t.Label(), t.Path)
	} else if trace.Enabled() {
		trace.Printf("%s %s of %s is alive, by the rule %q at %s:%d", t.Kind, t.Label(), t.Path, sign.name, at.path, at.lineNumber(at.start))
	}
	if t.life == inPlace {
		return false
	}
	if t.life == elsewhere && t.Kind.TopLevel() && at.isNew() {
		t.MovedTo = at.path
	}
	hasLeftovers := false
	for _, m := range t.mentions {
		if v := m.verdict(); v != quiet {
			a.record(m.leftover(m.item(), v == sure))
			hasLeftovers = true
		}
	}
	isMinor := (general | anchors).has(t.Kind) || t.Kind == Import || t.Borrowed || t.Unused
	return hasLeftovers || paths.has(t.Kind) || t.life == gone && !isMinor
}

// isSecret keeps a deleted password from being printed as a name.
func (a *analysis) isSecret(t *Thing) bool {
	return !strings.Contains(a.Mask(source.LineAt(t.home.text, t.At)), t.Name)
}

func (m mention) verdict() verdict {
	decided, ok := firstThatApplies(rules, m)
	if decided.verdict != quiet {
		if limit, limited := firstThatApplies(limits, m); limited {
			decided = limit
		}
	}
	if ok && trace.Enabled() {
		trace.Printf("%s:%d: %s: %s, by the rule %q", m.path, m.lineNumber(m.start), m.thing.Label(), decided.verdict, decided.name)
	}
	return decided.verdict
}
