// Package guess finds secrets that have no known form. A place, such as an
// assignment or a credential file, names a candidate; tier.go decides whether
// that is a likely secret, which stops a commit, or a guess, which only warns.
package guess

import (
	"devtool/redact/internal/ascii"
	"devtool/redact/internal/assignment"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

// place is one way of finding candidates. places_test.go has examples of each.
type place struct {
	name    string   // for --debug
	anchors []string // none for a place that goes by the file's path
	applies func(path string) bool
	find    func(s search, anchor match.Span)
}

func places() []place {
	return []place{
		{name: "assignment", anchors: nameAnchors(), find: findAssignment},
		{name: "login call", anchors: loginCalls(), find: findLoginCall},
		{name: "call that takes a key", anchors: keyCalls(), find: findKeyCall},
		{name: "Android build field", anchors: []string{"buildconfigfield"}, find: findBuildField},
		{name: "command line", anchors: commandAnchors(), find: findCommand},
		{name: "SQL statement", anchors: []string{"identified "}, find: findSQL},
		{name: "cookie header", anchors: []string{"cookie"}, find: findCookies},
		{name: "Kubernetes Secret", anchors: []string{"kind: secret", `"secret"`}, applies: filekind.MayHoldSentences, find: findSecretData},
		{name: "sentence", anchors: toldAnchors(), applies: filekind.MayHoldSentences, find: findTold},
		{name: "comment", anchors: []string{"password "}, applies: isSource, find: findToldInComment},
		{name: "table column", applies: mayHoldTable, find: findColumns},
		{name: "credential file", applies: isCredentialFile, find: findInCredentialFile},
	}
}

// Claim lets the known formats have an assignment first. It reports whether one took it.
type Claim func(t *match.Text, a assignment.Assignment, kind naming.Kind) bool

// Rules returns the rules that guesses are reported under, and a probe for each place.
func Rules(claim Claim) []*match.Rule {
	var all []*match.Rule
	for _, pair := range []*tiered{passwords, secrets, tokens, keys} {
		all = append(all, &pair.guess, &pair.likely)
	}
	for _, p := range places() {
		all = append(all, &match.Rule{Anchors: p.anchors, Applies: p.applies, Probe: func(t *match.Text, anchor match.Span) {
			if !ascii.InRepetition(t.Data, anchor.Start) {
				p.find(search{Text: t, place: p.name, claim: claim}, anchor)
			}
		}})
	}
	return all
}

// search is one place's look at one text.
type search struct {
	*match.Text
	place string
	claim Claim
}

// report gives a candidate its tier. One in a lock file is a checksum.
func (s search) report(c candidate) {
	if filekind.IsLockFile(s.Path) {
		return
	}
	c.text, c.value = s.Text, meantValue(s.Bytes(c.span))
	rules := rulesFor(c)
	rule := &rules.guess
	isLikely, reason := tierOf(c)
	if isLikely {
		rule = &rules.likely
	}
	s.ReportGuess(rule, c.span, match.Why{Place: s.place, Reason: reason})
}

// Sample reports the password of a login that a known format takes for a sample. It is never likely.
func Sample(t *match.Text, place string, password match.Span) {
	if !filekind.IsLockFile(t.Path) {
		t.ReportGuess(&passwords.guess, password, match.Why{Place: place, Reason: "the password is a stock one, or plain words"})
	}
}

// Token reports a token that a known format was not sure of.
func Token(t *match.Text, place string, token match.Span) {
	search{Text: t, place: place}.report(candidate{kind: naming.Token, span: token})
}

// tiered is one rule id in both tiers, so that an exemption by id covers both.
type tiered struct{ guess, likely match.Rule }

func newTiered(noun string) *tiered {
	id := "generic-" + noun
	return &tiered{
		guess:  match.Rule{ID: id, Action: match.Warn, Description: "Looks like a " + noun + ", by its name and value"},
		likely: match.Rule{ID: id, Action: match.Likely, Description: "Likely a real " + noun + ", by its place and value"},
	}
}

var (
	passwords = newTiered("password")
	secrets   = newTiered("secret")
	tokens    = newTiered("token")
	keys      = newTiered("key")
)

func rulesFor(c candidate) *tiered {
	switch {
	case c.isBytes:
		return keys
	case c.kind == naming.Password:
		return passwords
	case c.kind == naming.Secret, c.kind == naming.Salt:
		return secrets
	case c.kind == naming.Token:
		return tokens
	}
	return keys
}
