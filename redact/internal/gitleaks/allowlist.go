package gitleaks

import (
	"bytes"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// subject is a finding as allowlists see it.
type subject struct {
	path, commit        string
	secret, match, line []byte
}

type allowlist struct {
	all            bool // every criterion must hold, not just one
	target         string
	commits        []string
	stopwords      []string
	paths, regexes []func() *regexp.Regexp
}

// newAllowlist returns nil for one that cannot be trusted to mean what was intended.
func (c *Config) newAllowlist(e allowlistEntry, key string) *allowlist {
	a := &allowlist{target: strings.ToLower(e.RegexTarget), commits: e.Commits}
	switch strings.ToUpper(e.Condition) {
	case "AND", "&&":
		a.all = true
	case "", "OR", "||":
	default:
		c.notef("%s: %s.condition: %q is neither AND nor OR, so the allowlist has no effect", e.from, key, e.Condition)
		return nil
	}
	if !slices.Contains([]string{"", "secret", "match", "line"}, a.target) {
		c.notef("%s: %s.regexTarget: %q is not secret, match or line, so the allowlist has no effect", e.from, key, e.RegexTarget)
		return nil
	}
	compile := func(field string, sources []string) (patterns []func() *regexp.Regexp) {
		for _, source := range sources {
			if _, err := syntax.Parse(source, syntax.Perl); err != nil {
				c.notef("%s: %s.%s: %v; that entry allows nothing", e.from, key, field, err)
				source = `[^\x00-\x{10FFFF}]` // dropping it would widen an AND
			}
			patterns = append(patterns, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) }))
		}
		return patterns
	}
	a.paths, a.regexes = compile("paths", e.Paths), compile("regexes", e.Regexes)
	a.stopwords = lowered(e.Stopwords)
	return a
}

func lowered(words []string) (lower []string) {
	for _, word := range words {
		if word != "" {
			lower = append(lower, strings.ToLower(word))
		}
	}
	return lower
}

func (a *allowlist) allows(s subject) bool {
	target := s.secret
	switch a.target {
	case "match":
		target = s.match
	case "line":
		target = s.line
	}
	criteria := [...]struct {
		given bool
		holds func() bool
	}{
		{len(a.commits) > 0, func() bool { return hasCommit(a.commits, s.commit) }},
		{len(a.stopwords) > 0, func() bool { return containsAny(s.secret, a.stopwords) }},
		{len(a.regexes) > 0, func() bool { return matchesAny(a.regexes, target) }},
		{len(a.paths) > 0, func() bool { return matchesAny(a.paths, []byte(s.path)) }},
	}
	anyGiven := false
	for _, criterion := range criteria {
		if criterion.given && criterion.holds() != a.all {
			return !a.all
		}
		anyGiven = anyGiven || criterion.given
	}
	return a.all && anyGiven
}

func hasCommit(commits []string, commit string) bool {
	return commit != "" && slices.ContainsFunc(commits, func(c string) bool { return strings.EqualFold(strings.TrimSpace(c), commit) })
}

func containsAny(text []byte, lowerWords []string) bool {
	lower := strings.ToLower(string(text))
	return slices.ContainsFunc(lowerWords, func(word string) bool { return strings.Contains(lower, word) })
}

func matchesAny(patterns []func() *regexp.Regexp, text []byte) bool {
	return len(text) > 0 && slices.ContainsFunc(patterns, func(re func() *regexp.Regexp) bool { return re().Match(text) })
}

// withKey stands in for the whole match of a built-in rule, which has only a
// secret: it adds the name that the secret is assigned to.
func withKey(line, secret []byte) []byte {
	at := bytes.Index(line, secret)
	if at < 0 {
		return secret
	}
	before := bytes.TrimRight(line[:at], " \t\"'`")
	if key := bytes.TrimRight(before, "=:>,"); len(key) < len(before) {
		key = bytes.TrimRight(key, " \t\"'`")
		return line[bytes.LastIndexAny(key, " \t\"'`,;({[")+1 : at+len(secret)]
	}
	return secret
}
