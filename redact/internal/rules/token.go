package rules

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/literal"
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

func parseForm(text string) form {
	f := form{context: max(0, strings.IndexByte(text, '|'))}
	f.head, f.anchor, f.tail = shape(strings.Replace(text, "|", "", 1)).aroundAnchor()
	return f
}

func countTokens() (kinds, shapes int) {
	for _, table := range tokenTables {
		kinds += len(table)
		for _, kind := range table {
			shapes += 1 + strings.Count(kind.shapes, " ")
		}
	}
	return kinds, shapes
}

var tokenRules = sync.OnceValue(func() []tokenRule {
	// This runs on every commit, so all rules share three allocations.
	kinds, shapes := countTokens()
	rules := make([]tokenRule, 0, kinds)
	forms := make([]form, 0, shapes)
	anchors := make([]string, 0, shapes)
	for _, table := range tokenTables {
		for _, kind := range table {
			firstForm, firstAnchor := len(forms), len(anchors)
			for text := range strings.SplitSeq(kind.shapes, " ") {
				f := parseForm(text)
				forms = append(forms, f)
				if !slices.Contains(anchors[firstAnchor:], f.anchor) {
					anchors = append(anchors, f.anchor)
				}
			}
			rule := match.Rule{ID: kind.id, Description: kind.description, Issued: true, Anchors: anchors[firstAnchor:]}
			rules = append(rules, tokenRule{rule, forms[firstForm:]})
		}
	}
	for i := range rules {
		rules[i].Probe = rules[i].probe
	}
	return rules
})

func (r *tokenRule) probe(t *match.Text, anchor match.Span) {
	if ascii.InRepetition(t.Data, anchor.Start) {
		return
	}
	for i := range r.forms {
		f := &r.forms[i]
		token, found := f.at(t.Data, anchor.Start)
		if !found {
			continue
		}
		rule := r.judge(t, f, token, anchor)
		if rule == nil {
			continue
		}
		report(t, rule, span(token.Start+f.context, token.End))
		if rule.ID == awsKeyID {
			reportAWSSecretAfter(t, token.End)
		}
		return
	}
}

// unmistakableAnchor is the length of a literal that chance does not put in base64.
const unmistakableAnchor = 7

// at matches the form around an anchor, as a whole word.
func (f *form) at(data []byte, anchor int) (token match.Span, found bool) {
	if !ascii.HasAt(data, anchor, f.anchor) {
		return token, false
	}
	token.Start = f.head.backward(data, anchor)
	if token.Start < 0 || !ascii.StartsWord(data, token.Start) {
		return token, false
	}
	if ascii.DeepInRun(data, token.Start, ascii.Base64Std|ascii.Base64URL|ascii.Dot|ascii.Tilde, ascii.LineReach) {
		return token, false
	}
	anchorEnd := anchor + len(f.anchor)
	token.End = f.tail.forward(data, anchorEnd)
	if token.End < 0 || ascii.Alnum.At(data, token.End) {
		return token, false
	}
	for token.End > anchorEnd && data[token.End-1] == '.' { // it ends the sentence, not the token
		token.End--
	}
	return token, len(f.anchor) >= unmistakableAnchor || !insideData(data, token)
}

// insideData reports whether a span is a piece of a longer run of base64.
func insideData(data []byte, s match.Span) bool {
	const (
		digits  = ascii.Base64Std | ascii.Base64URL
		longRun = 40 // longer than the names and paths that lead up to a token
	)
	isData := func(run []byte) bool {
		return len(run) == longRun && ascii.Upper.In(run) && literal.IsNoise(run)
	}
	before := data[digits.SkipBack(data, s.Start, longRun):s.Start]
	after := data[s.End:digits.Skip(data, s.End, longRun)]
	if isData(before) || isData(after) {
		return true
	}
	surrounded := len(before) > 0 && len(after) > 0 && len(before)+len(after) >= longRun
	return surrounded && literal.IsRandom(before) && literal.IsRandom(after)
}

// judge returns the rule to report a token under, or nil for a placeholder.
func (r *tokenRule) judge(t *match.Text, f *form, token, anchor match.Span) *match.Rule {
	text := t.Bytes(token)
	body := slices.Concat(t.Data[token.Start:anchor.Start], t.Data[anchor.End:token.End])
	check := checks(r.ID)
	switch {
	case literal.IsFiller(body):
		return nil
	case check.checksum != nil && check.checksum(text):
		return &r.Rule
	case check.structure != nil && !check.structure(text):
		return nil
	case isWords(body):
		if f.isImitatedBy(text, body) {
			return lookalike
		}
		return nil
	case literal.IsExample(text), literal.IsCounting(body):
		return lookalike
	case check.doubt != nil && check.doubt(t, token):
		return lookalike
	}
	return &r.Rule
}

// isImitatedBy tells a token that someone made of words from a name in code.
func (f *form) isImitatedBy(text, body []byte) bool {
	const tellingAnchor = 4 // many names start with a shorter one
	found := ascii.ClassesIn(body)
	if len(f.anchor) < tellingAnchor || found&(ascii.Dash|ascii.Underscore|ascii.Dot|ascii.PlusSlash) != 0 {
		return false
	}
	return found&ascii.Lower == 0 || literal.IsExample(text)
}

// isWords tells a name that happens to start like a token from a token.
func isWords(body []byte) bool {
	digits, separators := ascii.Digit.Count(body), (ascii.Dash | ascii.Underscore).Count(body)
	overAThirdDigits := digits*3 > len(body)
	if overAThirdDigits || (ascii.HexDigit | ascii.Dash).Covers(body) || literal.IsCounting(body) {
		return false
	}
	if digits == 0 && separators >= 2 && !ascii.HasBothCases(body) {
		return true
	}
	return literal.IsSurelyWords(body)
}

// isKnownToken reports whether a token of known form starts in the span, or a JWT.
func isKnownToken(data []byte, s match.Span) bool {
	if token, ok := jwtAt(data, s.Start); ok && token.End >= s.End {
		return true
	}
	rules := tokenRules()
	for i := range rules {
		for j := range rules[i].forms {
			if rules[i].forms[j].covers(data, s) {
				return true
			}
		}
	}
	return false
}

// covers reports whether a token of the form starts with the span and holds all of it.
func (f *form) covers(data []byte, s match.Span) bool {
	anchor := s.Start
	if f.head != "" {
		anchor += max(0, bytes.Index(data[s.Start:s.End], []byte(f.anchor)))
	}
	token, found := f.at(data, anchor)
	if !found || token.Start != s.Start || token.End < s.End {
		return false
	}
	return !isWords(data[anchor+len(f.anchor) : token.End])
}
