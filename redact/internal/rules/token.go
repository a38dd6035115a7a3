package rules

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"devtool/redact/internal/match"
)

// tokenKind is a credential that its own text gives away.
type tokenKind struct {
	id, description string
	// shapes has spaces between them. What comes before a | must be there, but
	// is not part of the secret.
	shapes string
}

var tokenTables = [...][]tokenKind{cloudTokens, sourceTokens, aiTokens, chatTokens, commerceTokens, dataTokens, serviceTokens}

type tokenRule struct {
	match.Rule
	forms []form
}

// form is a shape, split at the literal that the text is searched for.
type form struct {
	head, tail shape
	anchor     string
	context    int // the length of the literal before the secret
}

var tokenRules = sync.OnceValue(func() []tokenRule {
	kinds, shapes := 0, 0 // counted for one allocation each, as this runs on every commit
	for _, table := range tokenTables {
		for _, kind := range table {
			kinds, shapes = kinds+1, shapes+1+strings.Count(kind.shapes, " ")
		}
	}
	rules, forms, anchors := make([]tokenRule, 0, kinds), make([]form, 0, shapes), make([]string, 0, shapes)
	for _, table := range tokenTables {
		for _, kind := range table {
			firstForm, firstAnchor := len(forms), len(anchors)
			for text := range strings.SplitSeq(kind.shapes, " ") {
				f := form{context: max(0, strings.IndexByte(text, '|'))}
				f.head, f.anchor, f.tail = shape(strings.Replace(text, "|", "", 1)).aroundAnchor()
				if forms = append(forms, f); !slices.Contains(anchors[firstAnchor:], f.anchor) {
					anchors = append(anchors, f.anchor)
				}
			}
			rules = append(rules, tokenRule{match.Rule{ID: kind.id, Description: kind.description, Anchors: anchors[firstAnchor:]}, forms[firstForm:]})
		}
	}
	for i := range rules {
		rules[i].Probe = rules[i].probe
	}
	return rules
})

func (r *tokenRule) probe(t *match.Text, anchor match.Span) {
	if inRepetition(t.Data, anchor.Start) {
		return
	}
	for i := range r.forms {
		f := &r.forms[i]
		token, found := f.at(t.Data, anchor.Start)
		if !found {
			continue
		}
		if rule := r.judge(t, f, token, anchor); rule != nil {
			if report(t, rule, span(token.Start+f.context, token.End)); rule.ID == awsKeyID {
				reportAWSSecretAfter(t, token.End)
			}
			return
		}
	}
}

// at matches the form around an anchor, as a whole word.
func (f *form) at(data []byte, anchor int) (token match.Span, found bool) {
	if !hasAt(data, anchor, f.anchor) {
		return token, false
	}
	if token.Start = f.head.backward(data, anchor); token.Start < 0 || !startsWord(data, token.Start) || deepInRun(data, token.Start, base64Std|base64URL|dot|tilde, lineReach) {
		return token, false
	}
	if token.End = f.tail.forward(data, anchor+len(f.anchor)); token.End < 0 || alnum.at(data, token.End) {
		return token, false
	}
	for token.End > anchor+len(f.anchor) && data[token.End-1] == '.' { // a sentence's
		token.End--
	}
	const longEnough = 7 // for chance not to give it
	return token, len(f.anchor) >= longEnough || !insideData(data, token)
}

// insideData reports whether a span is a piece of a longer run of base64.
func insideData(data []byte, s match.Span) bool {
	const digits, enough = base64Std | base64URL, 40
	before, after := data[digits.skipBack(data, s.Start, enough):s.Start], data[s.End:digits.skip(data, s.End, enough)]
	isData := func(run []byte) bool { return len(run) == enough && classesIn(run)&upper != 0 && oddness(run) > 0.4 }
	return isData(before) || isData(after) || len(before) > 0 && len(after) > 0 && len(before)+len(after) >= enough &&
		isRandom(before) && isRandom(after)
}

// judge returns the rule to report a token under, or nil for a placeholder.
func (r *tokenRule) judge(t *match.Text, f *form, token, anchor match.Span) *match.Rule {
	text := t.Bytes(token)
	body := slices.Concat(t.Data[token.Start:anchor.Start], t.Data[anchor.End:token.End])
	check := checks(r.ID)
	switch {
	case check.checksum != nil && check.checksum(text) && !isFiller(body):
		return &r.Rule
	case isFiller(body), check.structure != nil && !check.structure(text):
		return nil
	case isWords(body):
		if len(f.anchor) >= 4 && classesIn(body)&(dash|underscore|dot|plusSlash) == 0 && (classesIn(body)&lower == 0 || isExample(text)) {
			return lookalike
		}
		return nil
	case isExample(text), isCounting(body), check.doubt != nil && check.doubt(t, token):
		return lookalike
	}
	return &r.Rule
}

// isWords tells a name that happens to start like a token from a token.
func isWords(body []byte) bool {
	digits, separators := 0, 0
	for _, b := range body {
		if classes[b] == digit {
			digits++
		} else if classes[b]&(dash|underscore) != 0 {
			separators++
		}
	}
	switch {
	case digits*3 > len(body), (hexDigit | dash).covers(body), isCounting(body):
		return false
	case digits == 0 && separators >= 2 && (classesIn(body)&lower == 0 || classesIn(body)&upper == 0):
		return true
	}
	return oddness(body) < min(0.3, float64(len(body))/150)
}

// isKnownToken reports whether a token of known form starts in the span, or a JWT.
func isKnownToken(data []byte, s match.Span) bool {
	if token, ok := jwtAt(data, s.Start); ok && token.End >= s.End {
		return true
	}
	for i := range tokenRules() {
		for j := range tokenRules()[i].forms {
			f, anchor := &tokenRules()[i].forms[j], s.Start
			if f.head != "" {
				anchor += max(0, bytes.Index(data[s.Start:s.End], []byte(f.anchor)))
			}
			if token, found := f.at(data, anchor); found && token.Start == s.Start && token.End >= s.End && !isWords(data[anchor+len(f.anchor):token.End]) {
				return true
			}
		}
	}
	return false
}
