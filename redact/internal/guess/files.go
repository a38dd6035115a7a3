package guess

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/assignment"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

// credentialFile is a kind of file that has a password on each line, with no name beside it.
type credentialFile struct {
	names    ascii.List // what its name ends with
	password func(line []byte) (start int)
}

var credentialFiles = [...]credentialFile{
	{" .pgpass pgpass pgpass.conf ", afterSigns(":", 4)},                                     // host:port:database:user:password
	{" netrc .authinfo ", afterWord("password")},                                             // machine a login b password c
	{" rsyncd.secrets passwd-s3fs .passwd-ossfs sasl_passwd passwd.client ", afterLast(":")}, // user:password
	{" pap-secrets chap-secrets ", afterFields(2)},                                           // client server password address
	{" ipsec.secrets ", afterWord("PSK ")},                                                   // left right : PSK "key"
	{" ipsec.secrets ", afterWord("EAP ")},
	{" .tfstate .tfstate.backup ", afterWord(`"result": `)}, // of a random_password
	{" credentials ", afterGemHost},
	{" userlist.txt jmxremote.password ", afterFields(1)}, // user password
}

// afterGemHost finds the key in RubyGems' ":name: key" and "https://host: key".
func afterGemHost(line []byte) int {
	if line[0] != ':' && !ascii.HasAt(line, 0, "http") {
		return len(line)
	}
	return afterWord(": ")(line)
}

func afterSigns(sign string, n int) func([]byte) int {
	return func(line []byte) int {
		fields := bytes.SplitN(line, []byte(sign), n+1)
		if len(fields) <= n {
			return len(line)
		}
		return len(line) - len(fields[n])
	}
}

func afterLast(sign string) func([]byte) int {
	return func(line []byte) int { return bytes.LastIndex(line, []byte(sign)) + 1 }
}

func afterWord(word string) func([]byte) int {
	return func(line []byte) int {
		_, rest, _ := bytes.Cut(line, []byte(word))
		return len(line) - len(bytes.TrimLeft(rest, " \t"))
	}
}

func afterFields(n int) func([]byte) int {
	return func(line []byte) (at int) {
		for range n {
			at = ascii.Blank.Skip(line, ascii.Visible.Skip(line, at, len(line)), len(line))
		}
		return at
	}
}

func isCredentialFile(file string) bool {
	return hasKnownLines(path.Base(file)) || kindOfWholeFile(file) != naming.Plain
}

func hasKnownLines(name string) bool {
	if filekind.LanguageOf(name) == filekind.Code { // most files, and none of those below
		return false
	}
	return isCookieJar(name) || slices.ContainsFunc(credentialFiles[:], func(kind credentialFile) bool { return kind.names.Ends(name) })
}

func isCookieJar(name string) bool {
	const names ascii.List = " cookies.txt cookie.txt .cookies cookiejar cookies.jar "
	return names.Ends(name)
}

// kindOfWholeFile is what a file's path says of its content, as for master.key and secrets/db.txt.
func kindOfWholeFile(file string) naming.Kind {
	const (
		plainEndings ascii.List = " .txt .key .secret .token .pass .password .pwd .pw .cookie .psk "
		keyFiles     ascii.List = " .key .cookie keyfile "
	)
	name := strings.TrimPrefix(path.Base(file), ".")
	ending := path.Ext(name)
	if file == "" || ending != "" && !plainEndings.Has(ending) {
		return naming.Plain
	}
	kind := naming.Of([]byte(strings.TrimSuffix(name, ".txt")))
	switch {
	case kind.IsCredential():
		return kind
	case keyFiles.Ends(name) && !strings.Contains(name, "pub"):
		return naming.Key
	case filekind.InSecretsFolder(file) && !naming.Describes([]byte(strings.TrimSuffix(name, ending))):
		return naming.Secret
	}
	return naming.Plain
}

func findInCredentialFile(s search, _ match.Span) {
	var values []ascii.Line
	for line := range ascii.Lines(s.Data, 0, match.Reach) {
		line = withoutBOM(line)
		isComment := ascii.HasAt(line.Text, 0, "#") && !ascii.HasAt(line.Text, 0, "#HttpOnly_")
		if len(line.Text) > 0 && !isComment {
			values = append(values, line)
			s.reportCredentialLine(line)
		}
	}
	kind := kindOfWholeFile(s.Path)
	if kind != naming.Plain && len(values) == 1 && !hasKnownLines(path.Base(s.Path)) {
		s.reportWholeFile(kind, match.Span{Start: values[0].Start, End: values[0].End()})
	}
}

func withoutBOM(line ascii.Line) ascii.Line {
	text := bytes.TrimPrefix(line.Text, []byte("\uFEFF"))
	return ascii.Line{Text: text, Start: line.End() - len(text)}
}

func (s search) reportCredentialLine(line ascii.Line) {
	const cookieName = 5 // of the fields in curl's and a browser's export; the value is next
	name := path.Base(s.Path)
	if isCookieJar(name) {
		cookie := s.fieldAt(line, afterFields(cookieName)(line.Text))
		if isSessionCookie(s.Bytes(cookie)) {
			s.reportMachineMade(naming.Key, s.fieldAt(line, afterFields(cookieName+1)(line.Text)))
		}
	}
	for _, kind := range credentialFiles {
		if kind.names.Ends(name) {
			s.reportPassword(s.fieldAt(line, kind.password(line.Text)))
		}
	}
}

func (s search) fieldAt(line ascii.Line, offset int) match.Span {
	at := line.Start + offset
	if value, quoted := assignment.QuotedAt(s.Data, at); quoted {
		return value
	}
	return match.Span{Start: at, End: ascii.Visible.Skip(s.Data, at, line.End()-at)}
}

// reportWholeFile judges the one line of a file, unless that is a setting, which findAssignment reads.
func (s search) reportWholeFile(kind naming.Kind, value match.Span) {
	text := s.Bytes(value)
	setting := ascii.Word.Skip(text, 0, len(text))
	isSetting := ascii.OneOfAt(text, setting, "=:") && naming.Of(text[:setting]) != naming.Plain && setting < len(text)-len("==")
	if isSetting {
		return
	}
	if user, password, isLogin := bytes.Cut(text, []byte(":")); isLogin && isUser(user) {
		value.Start, text = value.End-len(password), password
	}
	if len(text) >= shortestToken && fitsName(kind, nil, text) && !literal.IsStandIn(text) {
		s.report(candidate{kind: kind, span: value})
	}
}
