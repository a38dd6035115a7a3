package guess

import (
	"bytes"
	"encoding/base64"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

// candidate is a value that its place says may be a secret.
type candidate struct {
	span    match.Span
	kind    naming.Kind
	name    []byte // nil where the place alone speaks
	isBytes bool   // spelled out byte by byte

	// search.report fills these in.
	text  *match.Text
	value []byte
}

// meantValue sees through base64 that holds a text, as a Kubernetes Secret has its values.
func meantValue(value []byte) []byte {
	const shortest = 8 // below that, random digits often decode to text
	if len(value) < shortest {
		return value
	}
	decoded, err := base64.StdEncoding.AppendDecode(nil, value)
	decoded = bytes.TrimSuffix(decoded, []byte("\n")) // echo's
	isText := !bytes.ContainsFunc(decoded, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' && r != '\r' })
	if err != nil || !isText || len(decoded) == 0 {
		return value
	}
	return decoded
}

// The shortest values that are worth a warning.
const (
	shortestPassword = 4
	shortestToken    = 8
	shortestUnnamed  = 16 // under a name that says little
)

// reportPassword is for a place that holds a password whatever it is called.
func (s search) reportPassword(value match.Span) {
	text := s.Bytes(value)
	if len(text) >= shortestPassword && !literal.IsStandIn(text) && literal.CouldBePassword([]byte("password"), text) {
		s.report(candidate{kind: naming.Password, span: value})
	}
}

// reportMachineMade is for a place that often holds other things too.
func (s search) reportMachineMade(kind naming.Kind, value match.Span) {
	text := s.Bytes(value)
	if literal.IsMachineMade(text, shortestGenerated) && !literal.IsStandIn(text) {
		s.report(candidate{kind: kind, span: value})
	}
}

// fitsName reports whether a value could be what its name says. The less a name
// says, the more the value must look machine-made.
func fitsName(kind naming.Kind, name, value []byte) bool {
	switch kind {
	case naming.Password:
		return literal.CouldBePassword(name, value)
	case naming.Secret:
		return isChosenSecret(name, value) || isGenerated(name, value)
	case naming.Faint:
		return isKeyByItself(name, value)
	default:
		return isGenerated(name, value)
	}
}

func isGenerated(name, value []byte) bool {
	const longWord = 14 // no program looks up such a name
	if literal.IsMachineMade(value, shortestToken) {
		return true
	}
	isOneLongWord := len(value) >= longWord && (ascii.Lower | ascii.Digit).Covers(value)
	return isOneLongWord && isVariableName(name) && !naming.Repeats(name, value)
}

// isVariableName tells a name of the environment's, such as STRIPE_KEY.
func isVariableName(name []byte) bool {
	return (ascii.Upper | ascii.Digit | ascii.Underscore).Covers(name)
}

// isKeyByItself reports whether a value looks like a key with little help from its name.
func isKeyByItself(name, value []byte) bool {
	switch {
	case !literal.IsMachineMade(value, shortestUnnamed):
		return false
	case isVariableName(name) && literal.IsRandom(value) && ascii.Digit.In(value):
		return true
	case literal.IsUUID(value):
		return !bytes.EqualFold(name, []byte("key"))
	}
	return literal.IsDense(value) || literal.HasEveryClass(value) && literal.IsNoise(value)
}

// isChosenSecret reports whether a value is a secret that a person made up.
func isChosenSecret(name, value []byte) bool {
	const shortest = 8
	_, lastWord := ascii.LastWord(value)
	switch {
	case len(value) < shortest, !ascii.Alnum.At(value, 0), ascii.Digit.Covers(value), ascii.Blank.In(value):
		return false
	case string(lastWord) == "Secret", literal.IsDescription(value):
		return false
	case ascii.Separator.In(value) && (!isSigningName(name) || literal.AboutSecrets.HasWordOf(value)):
		return false // words with dashes between them are the name of a stored secret
	}
	return literal.CouldBePassword(name, value)
}

// isSigningName tells secret_key and jwt_secret from a plain secret, which may only name one.
func isSigningName(name []byte) bool {
	const signers ascii.List = " jwt cookie session client app api consumer webhook signing shared hmac "
	words := ascii.Words(name)
	if len(words) < 2 {
		return false
	}
	return words[len(words)-1] == "key" || signers.Has(words[len(words)-2])
}
