package rules

import (
	"bytes"
	"slices"

	"devtool/redact/internal/match"
)

// guessFor returns the guess that a value earns under a kind of name, or nil.
func guessFor(kind nameKind, name, value []byte) *match.Rule {
	switch {
	case kind == passwordName && isPassword(name, value):
		return guessedPassword
	case kind == secretName && isChosen(name, value):
		return guessedSecret
	case kind == faintName && isMachineMade(value, 16) && (isDense(value) || hasEveryClass(value) && oddness(value) > 0.5):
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

// isMachineMade reports whether a value could have come from a generator.
func isMachineMade(value []byte, least int) bool {
	found := classesIn(value)
	if len(value) < least || found&(space|nonASCII) != 0 || bytes.Contains(value, []byte(`\`)) {
		return false
	}
	if found&letter == 0 {
		return len(value) >= 14 && found == digit
	}
	if found&otherSign != 0 && found&upper == 0 && oddness(value) < 0.3 {
		return false
	}
	return isRandom(value) && (found&digit != 0 || len(value) >= 16) || isCounting(value) && len(value) >= 12 ||
		len(value) >= 16 && found&digit != 0 && oddness(value) >= 0.25
}

// isDense reports whether a value is one piece of encoded data, and not an id
// with parts or a path.
func isDense(value []byte) bool {
	found := classesIn(value)
	return found&^(base64URL|plusSlash|equals) == 0 && found&digit != 0 && found&letter != 0 && isRandom(value) && !isCounting(value) &&
		bytes.Count(value, []byte("-"))+bytes.Count(value, []byte("_")) <= len(value)/10
}

func isPassword(name, value []byte) bool {
	found := classesIn(value)
	switch {
	case len(value) > 128, found&alnum == 0, isKeyword(value), isName(value), found&quote != 0 && !isStrong(value), bytes.Contains(value, []byte(`\u`)):
		return false
	case found&(blank|nonASCII) != 0:
		return found&digit != 0 && isRandom(value)
	case found == digit:
		return len(value) >= 6 && !isCounting(value) || len(value) >= 8
	case len(value) < 6:
		return !isStock(value) && len(value) >= 5
	}
	return !repeatsName(name, value) && !isLabel(value)
}

// isLabel reports whether a value describes a password, or is a field's name
// or caption: "my-password", "Password:", "secret".
func isLabel(value []byte) bool {
	const (
		about      list = " password passwd pass pwd secret token key passphrase "
		describing list = " my some test the a wrong invalid bad current confirm reset forgot change show hide user client api "
	)
	parts := words(value)
	if byteAt(value, len(value)-1) == ':' {
		return true
	}
	if classesIn(value)&digit != 0 || !slices.ContainsFunc(parts, about.has) {
		return false
	}
	return len(parts) == 1 || classesIn(value)&(dash|underscore) != 0 && (describing.has(parts[len(parts)-1]) || !about.has(parts[0]) && len(parts) > 2)
}

// isChosen reports whether a value is a secret that a person made up.
func isChosen(name, value []byte) bool {
	_, last := lastWord(value)
	return len(value) >= 8 && classesIn(value)&(dash|underscore|dot) == 0 && alnum.at(value, 0) && !digit.covers(value) &&
		string(last) != "Secret" && (!isStock(value) || len(words(value)) == 1) && isPassword(name, value)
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
