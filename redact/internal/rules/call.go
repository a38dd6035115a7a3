package rules

import (
	"bytes"
	"iter"

	"devtool/redact/internal/match"
)

// The calls that take a secret without naming it.
var (
	loginCalls = [...]string{
		"login(", "connect(", "connection(", "credential(", "credentials(", "auth(", "auth=(", "authenticate(", "authentication(",
		"passwordtoken(", "userpassword(", "new pdo(", "new sequelize(", "new mysqli(",
	}
	signingCalls = [...]string{"jwt.sign(", "jwt.verify(", "jwt.encode(", "createhmac(", "hmac256(", "hmac512(", "signwith(", "cookieparser("}
)

// probeLogin finds login("user", "password") and its like.
func probeLogin(t *match.Text, anchor match.Span) {
	var user, password match.Span
	for argument, isLast := range arguments(t.Data, anchor.End) {
		// Before the end, what follows a host may be a user, and what follows a user a database.
		follows := user.Len() > 0 && (isLast && password.Len() == 0 || letter.covers(t.Bytes(user)) && isRandom(t.Bytes(argument)))
		if follows && isStrong(t.Bytes(argument)) {
			password = argument
		}
		user = argument
	}
	guessPassword(t, password)
}

// probeSigning finds the key in jwt.sign(claims, "key") and its like.
func probeSigning(t *match.Text, anchor match.Span) {
	for argument := range arguments(t.Data, anchor.End) {
		if text := t.Bytes(argument); isMachineMade(text, 12) && bytes.IndexByte(text, '.') < 0 && !isStandIn(text) {
			reportUnknown(t, guessedSecret, argument)
		}
	}
}

// arguments yields the first few arguments of a call, while they are strings or
// names, and whether each is the last. A name has an empty span.
func arguments(data []byte, at int) iter.Seq2[match.Span, bool] {
	return func(yield func(match.Span, bool) bool) {
		for range 4 {
			at = blank.skip(data, at, padding)
			argument, quoted := quotedAt(data, at)
			if quoted {
				at = afterPhrase(data, argument.End+1, ".toCharArray()", ".getBytes()")
			} else {
				at = (word | dot).skip(data, afterPhrase(data, at, "$"), longestName)
			}
			next := byteAt(data, at)
			if !oneOf(next, ",)") || !yield(argument, next == ')') || next == ')' {
				return
			}
			at++
		}
	}
}
