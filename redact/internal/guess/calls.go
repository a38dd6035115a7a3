package guess

import (
	"bytes"
	"iter"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/assignment"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

// loginCalls take a user and then a password, without naming either.
func loginCalls() []string {
	return []string{
		"login(", "connect(", "connection(", "credential(", "credentials(", "auth(", "auth=(", "authenticate(", "authentication(",
		"passwordtoken(", "userpassword(", "new pdo(", "new sequelize(", "new mysqli(", "withbasic(", "basic(", "bind_s(", "ftp(",
	}
}

// findLoginCall finds login("user", "password") and its like.
func findLoginCall(s search, anchor match.Span) {
	var previous, password match.Span
	for argument, isLast := range arguments(s.Data, anchor.End) {
		text := s.Bytes(argument)
		// Before the end, what follows a host may be a user, and what follows a user a database.
		endsCall := isLast && password.Len() == 0
		followsUser := isUser(s.Bytes(previous)) && (literal.IsRandom(text) || literal.IsChosenPassword(text))
		isStrong := literal.IsStrong(text) || literal.IsRandom(text) && len(text) >= shortestLikelyKey
		if previous.Len() > 0 && (endsCall || followsUser) && isStrong {
			password = argument
		}
		previous = argument
	}
	s.reportPassword(password)
}

// isUser tells a user's name or address from a host's.
func isUser(text []byte) bool {
	return (ascii.Letter | ascii.Underscore | ascii.Dash).Covers(text) || ascii.Contains(text, "@")
}

// keyCalls sign, encrypt or log in with a key, without naming it.
func keyCalls() []string {
	return []string{
		"jwt.sign(", "jwt.verify(", "jwt.encode(", "jwt.decode(", "jwt::encode(", "jwt::decode(", "createhmac(", "hmac256(", "hmac512(",
		"hmac.new(", "signwith(", "signedstring(", "cookieparser(", "cookiestore(", "fernet(", "keyspec(", "securitykey(",
		"createcipheriv(", "aes.new(", "aes.newcipher(", "keycredential(", "client(",
	}
}

// findKeyCall finds the key in jwt.sign(claims, "key") and its like. Of two, the first is an id.
func findKeyCall(s search, anchor match.Span) {
	var key match.Span
	for argument := range arguments(s.Data, anchor.End) {
		text := s.Bytes(argument)
		if literal.IsMachineMade(text, shortestGenerated) && !ascii.Dot.In(text) {
			key = argument
		}
	}
	s.reportMachineMade(naming.Secret, key)
}

// arguments yields the first few arguments of a call, and whether each is the
// last. One that is not a string has an empty span.
func arguments(data []byte, at int) iter.Seq2[match.Span, bool] {
	const most = 4
	return func(yield func(match.Span, bool) bool) {
		for range most {
			argument, end := argumentAt(data, ascii.Space.Skip(data, at, assignment.Padding))
			end = ascii.Space.Skip(data, end, assignment.Padding)
			if !ascii.OneOfAt(data, end, ",)") {
				return
			}
			isLast := data[end] == ')'
			if !yield(argument, isLast) || isLast {
				return
			}
			at = end + 1
		}
	}
}

// argumentAt reads a string, a name or an object on one line.
func argumentAt(data []byte, at int) (text match.Span, end int) {
	if ascii.ByteAt(data, at) == '{' {
		line := ascii.LineAfter(data, at)
		for i, b := range line {
			if b == '}' {
				return text, at + i + 1
			}
		}
	}
	text, quoted := assignment.QuotedAt(data, at)
	if !quoted {
		return match.Span{}, (ascii.Word | ascii.Dot).Skip(data, ascii.AfterPhrase(data, at, "$"), assignment.LongestName)
	}
	return text, ascii.AfterPhrase(data, text.End+1, ".toCharArray()", ".getBytes()", ".toByteArray()", ".encode()")
}

// findBuildField finds the key in Gradle's buildConfigField("String", "API_KEY", "\"key\"").
func findBuildField(s search, anchor match.Span) {
	const (
		arguments = 3 // the type, the name and the value
		wrapping  = " \"'\\()"
	)
	line := ascii.LineAfter(s.Data, anchor.End)
	parts := bytes.Split(line, []byte(","))
	if len(parts) != arguments {
		return
	}
	kind := naming.Of(bytes.Trim(parts[1], wrapping))
	value := bytes.TrimLeft(parts[2], wrapping)
	start := anchor.End + len(line) - len(value)
	if kind != naming.Plain && ascii.Quote.At(s.Data, start-1) {
		s.reportMachineMade(max(kind, naming.Key), match.Span{Start: start, End: start + len(bytes.TrimRight(value, wrapping))})
	}
}
