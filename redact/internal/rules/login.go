package rules

import (
	"bytes"
	"net/url"
	"strings"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/guess"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
)

// login is a password in a URL or a connection string.
type login struct {
	user, host []byte
	password   match.Span
}

const (
	shortestPassword = 4
	usualPassword    = 6 // shorter ones are mostly stock words
	// anyone holds the names that stand for any user.
	anyone ascii.List = " user username login foo me you "
)

// reportLogin is sure of a password unless it is of the kind that examples and
// throwaway servers have.
func reportLogin(t *match.Text, rule *match.Rule, l login) {
	password := t.Bytes(l.password)
	if plain, err := url.PathUnescape(string(password)); err == nil {
		password = []byte(plain)
	}
	switch {
	case len(password) < shortestPassword, l.isSyntax(t, password), l.isShownOnly(t, password):
	case l.isMadeUp(t, password), !literal.IsStrong(password) && !l.isInUse(password):
		guess.Sample(t, "login", l.password)
	default:
		reportUnknown(t, rule, l.password)
	}
}

// isSyntax reports whether a pattern, a template or a name stands in the password's place.
func (l login) isSyntax(t *match.Text, password []byte) bool {
	isPattern := ascii.HasAt(l.user, 0, "[") || password[0] == '(' || bytes.ContainsAny(t.Bytes(l.password), "{}[]|")
	return isPattern || literal.IsPlaceholder(password) || literal.IsReference(password) || literal.IsName(password)
}

// isShownOnly finds user:password and its like, which show where a login goes.
func (l login) isShownOnly(t *match.Text, password []byte) bool {
	inProse := filekind.LanguageOf(t.Path) == filekind.Prose
	switch {
	case ascii.HasAt(password, 0, "x-oauth-"):
		return true
	case len(password) < usualPassword && literal.IsStock(password):
		if inProse || !literal.FactoryPasswords.Has(string(password)) {
			return true
		}
	}
	isShown := inProse || anyone.Has(ascii.Lowered(l.user)) || filekind.IsTestCode(t.Path)
	isCountingNumber := ascii.Digit.Covers(password) && literal.IsCounting(password)
	return isShown && (literal.IsLabel(password) || literal.IsDescription(password) || isCountingNumber)
}

func (l login) isMadeUp(t *match.Text, password []byte) bool {
	isWordsInTest := filekind.IsTest(t.Path) && !literal.IsRandom(password)
	return isWordsInTest || literal.IsStock(password) || literal.IsLabel(password) || bytes.EqualFold(l.user, password)
}

// isInUse reports whether a plain word is the password of a real user on a real server.
func (l login) isInUse(password []byte) bool {
	isWord := len(password) >= usualPassword && !bytes.ContainsAny(password, ":_")
	return isWord && isRealHost(l.host) && !anyone.Has(ascii.Lowered(l.user))
}

func isRealHost(host []byte) bool {
	const (
		madeUp   ascii.List = " example localhost domain your myhost hostname host.com server.com foo bar.com contoso acme.com "
		reserved ascii.List = " .test .invalid .local .tld "
		local    ascii.List = " 127. 0.0.0.0 "
	)
	name, _, _ := strings.Cut(ascii.Lowered(host), ":")
	isDomain := strings.Contains(name, ".") && (ascii.Alnum | ascii.Dot | ascii.Dash).Covers([]byte(name))
	return isDomain && !madeUp.Inside(name) && !reserved.Ends(name) && !local.Starts(name)
}
