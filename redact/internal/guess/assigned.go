package guess

import (
	"bytes"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/assignment"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

// nameAnchors are the parts of which every telling name has one.
func nameAnchors() []string {
	return []string{
		"pass", "pwd", "secret", "token", "key", "auth", "cred", "salt", "pepper", "psk", "bindpw", "rootpw", "pswd", "_pw",
		"sessionid", "session_id", "sessid", "encrypt ", `encrypt"`,
	}
}

// findAssignment judges the value that is given to a name with a telling word in it.
func findAssignment(s search, keyword match.Span) {
	a, ok := assignment.At(s.Text, keyword)
	if !ok || !a.Numbers && isPlainData(s.Data[keyword.Start], a.ValueText()) {
		return
	}
	c := candidate{span: a.Value, name: a.NameText(), kind: naming.Of(a.NameText())}
	switch {
	case c.kind == naming.Plain:
	case a.IsBytes():
		s.reportBytes(a, c)
	case s.claim(s.Text, a, c.kind), s.reportInside(a, c):
	default:
		s.reportAssigned(a, c)
	}
}

// isPlainData is the quick way out for the commonest keywords, which data has
// on every line: a key, a token or a credential is never short or a phrase.
func isPlainData(initial byte, value []byte) bool {
	switch {
	case !ascii.OneOf(ascii.ToLower(initial), "ktc"):
		return false
	case len(value) < shortestToken, len(value) < shortestGenerated && !ascii.Digit.In(value):
		return true
	}
	return !ascii.Visible.Covers(value) && value[0] != '{'
}

// reportBytes leaves out the tests of ciphers, which are full of keys in this form.
func (s search) reportBytes(a assignment.Assignment, c candidate) {
	_, last := ascii.LastWord(c.name)
	isKey := ascii.Lowered(last) == "key" || c.kind > naming.Faint && c.kind != naming.Token
	if isKey && a.Link == assignment.Assigned && !filekind.IsTest(s.Path) {
		c.isBytes = true
		s.report(c)
	}
}

// reportInside handles a value of which only a part is secret, and reports whether this was one.
func (s search) reportInside(a assignment.Assignment, c candidate) bool {
	_, last := ascii.LastWord(c.name)
	user, password, isLogin := bytes.Cut(a.ValueText(), []byte(":"))
	isLogin = isLogin && ascii.Word.Covers(user) && ascii.Word.Covers(password)
	if isLogin && ascii.Lowered(last) == "auth" && a.Holds() {
		s.reportPassword(match.Span{Start: a.Value.End - len(password), End: a.Value.End})
		return true
	}
	isObject := a.Quoted && a.ValueText()[0] == '{' && ascii.Contains(a.ValueText(), ":")
	if !isObject || !c.kind.IsCredential() {
		return false
	}
	inner, found := denseRun(s.Data, a.Value)
	if !found || !a.Holds() {
		return false
	}
	s.report(candidate{kind: naming.Token, name: c.name, span: inner})
	return true
}

// denseRun finds the random part of a token that is written as an object.
func denseRun(data []byte, object match.Span) (run match.Span, ok bool) {
	const shortest = 24
	for at := object.Start; at < object.End; at = run.End + 1 {
		run = match.Span{Start: at, End: ascii.Base64URL.Skip(data, at, object.End-at)}
		if run.Len() >= shortest && literal.IsDense(data[run.Start:run.End]) {
			return run, true
		}
	}
	return run, false
}

func (s search) reportAssigned(a assignment.Assignment, c candidate) {
	const longerThanWord = 20
	value := a.ValueText()
	if bytes.EqualFold(c.name, []byte("psk")) && literal.IsChosenPassword(value) && !literal.IsDense(value) { // a Wi-Fi's
		c.kind = naming.Password
	}
	fits := fitsName(c.kind, c.name, value)
	switch {
	case !fits && (c.kind != naming.Password || !s.isWeakLogin(a)):
	case literal.IsStandIn(value), literal.IsHarmlessForm(meantValue(value)), !a.Holds(), isSealed(s.Data, a.Name.Start):
	case filekind.IsTranslation(s.Path) && (len(value) < longerThanWord || !literal.IsStrong(value)):
	default:
		s.report(c)
	}
}

// isWeakLogin reports whether a word too plain to count by itself is in use as
// a password: a server's setting, or one half of a login.
func (s search) isWeakLogin(a assignment.Assignment) bool {
	name, value := a.NameText(), a.ValueText()
	language := filekind.LanguageOf(s.Path)
	if language == filekind.Prose || a.Link != assignment.Assigned {
		return false
	}
	isSetting := language == filekind.Settings && !ascii.HasAt(s.Data, a.Name.End, " ==")
	if literal.FactoryPasswords.Has(string(value)) {
		return isSetting || !filekind.IsExample(s.Path) && hasUserAbove(s.Data, a.Name.Start)
	}
	if string(value) != "password" {
		return false
	}
	isCaption := len(ascii.Words(name)) <= 1 || naming.Repeats(value, name) // password: password
	return isSetting && !isCaption || !filekind.IsTest(s.Path) && hasUserAbove(s.Data, a.Name.Start)
}

// hasUserAbove reports whether a user is given a literal name shortly before a place.
func hasUserAbove(data []byte, at int) bool {
	const (
		reach            = 100
		names ascii.List = " user email login "
	)
	for start := max(0, at-reach); start < at; start++ {
		name := data[start:ascii.Word.Skip(data, start, assignment.LongestName)]
		if !names.Starts(ascii.Lowered(name)) {
			continue
		}
		span, ok := assignment.AssignedAfter(data, start+len(name))
		if !ok || span.Len() == 0 {
			continue
		}
		user := data[span.Start:span.End]
		if !naming.Repeats(name, user) && !ascii.HasAtFold(user, 0, "username") {
			return true
		}
	}
	return false
}
