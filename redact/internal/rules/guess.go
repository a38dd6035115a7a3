package rules

import (
	"bytes"

	"devtool/redact/internal/match"
)

// guessFor returns the guess that a value earns under a kind of name, or nil.
func guessFor(kind nameKind, name, value []byte) *match.Rule {
	switch {
	case kind == passwordName && isPassword(name, value):
		return guessedPassword
	case kind == secretName && isChosen(name, value):
		return guessedSecret
	case kind == faintName && isMachineMade(value, 16) && (isDense(value) || isUUID(value) && !bytes.EqualFold(name, []byte("key")) || hasEveryClass(value) && oddness(value) > 0.5):
		return guessedKey
	case kind == passwordName, kind == faintName, !isMachineMade(value, 8) && !isRunTogether(name, value):
		return nil
	case kind == tokenName:
		return guessedToken
	case kind == keyName:
		return guessedKey
	}
	return guessedSecret
}

// keyboardRuns are what people type when any short value will do.
const keyboardRuns list = " 1234 abc def456 asdf qwer "

// isMachineMade reports whether a value could have come from a generator.
func isMachineMade(value []byte, least int) bool {
	found := classesIn(value)
	if len(value) < least || found&(space|nonASCII) != 0 || bytes.Count(value, []byte(`\`)) > bytes.Count(value, []byte(`\/`)) {
		return false
	}
	if isCounting(value) || bytes.Count(value, []byte(":")) > 3 || bytes.Count(value, []byte("%"))*4 > len(value) { // a list, or encoded text
		return false
	}
	if len(value) < 16 && keyboardRuns.inside(lowered(value)) {
		return false
	}
	if found&letter == 0 {
		return len(value) >= 14 && found == digit
	}
	if found&otherSign != 0 && found&upper == 0 && oddness(value) < 0.3 {
		return false
	}
	return isRandom(value) && (found&digit != 0 || len(value) >= 16) ||
		len(value) >= 16 && found&digit != 0 && oddness(value) >= 0.25
}

// isDense reports whether a value is one piece of encoded data, and not an id
// with parts or a path.
func isDense(value []byte) bool {
	found := classesIn(value)
	return found&^(base64URL|plusSlash|equals) == 0 && found&digit != 0 && found&letter != 0 && isRandom(value) && !isCounting(value) &&
		bytes.Count(value, []byte("-"))+bytes.Count(value, []byte("_")) <= len(value)/10
}

// isRunTogether reports whether an environment variable holds one long word,
// which no program would look up as a name.
func isRunTogether(name, value []byte) bool {
	return (upper | digit | underscore).covers(name) && len(value) >= 14 && (lower | digit).covers(value) && !repeatsName(name, value)
}

// hasEveryClass tells what a password generator makes: both cases, digits and signs.
func hasEveryClass(value []byte) bool {
	found := classesIn(value)
	return found&lower != 0 && found&upper != 0 && found&digit != 0 && bytes.ContainsAny(value, "!@#$%^&*")
}

func isUUID(value []byte) bool {
	return len(value) == 36 && (hexDigit | dash).covers(value) && value[8] == '-' && value[13] == '-' && value[18] == '-' && value[23] == '-'
}
