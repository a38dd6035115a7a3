package rules

import (
	"bytes"
	"slices"
	"strings"

	"devtool/redact/internal/match"
)

func isPassword(name, value []byte) bool {
	found := classesIn(value)
	switch {
	case len(value) > 128, found&alnum == 0, isKeyword(value), isName(value), isAlternatives(value), found&quote != 0 && !isStrong(value), bytes.Contains(value, []byte(`\u`)):
		return false
	case found&(blank|nonASCII) != 0:
		return found&digit != 0 && isRandom(value) || isPassphrase(value)
	case found == digit:
		return len(value) >= 6 && !isCounting(value) || len(value) >= 8
	case len(value) < 6:
		return !isStock(value) && len(value) >= 5
	}
	return (!repeatsName(name, value) || !aboutSecrets.inside(lowered(value))) && !isLabel(value)
}

// isAlternatives finds rules for a form's field and a shell's patterns: required|min:8.
func isAlternatives(value []byte) bool {
	return bytes.IndexByte(value, '|') > 0 && classesIn(value)&upper == 0 && oddness(value) < 0.33
}

// aboutSecrets are the words that a caption or a field's name is built around.
const aboutSecrets list = " password passwd pass pwd secret token key passphrase "

// isLabel reports whether a value describes a password, or is a field's name
// or caption: "my-password", "Password:", "secret".
func isLabel(value []byte) bool {
	const describing list = " my some test the a wrong invalid bad current confirm reset forgot change show hide user client api " +
		"default another random encrypted "
	parts := words(value)
	if byteAt(value, len(value)-1) == ':' {
		return true
	}
	if classesIn(value)&digit != 0 || !slices.ContainsFunc(parts, aboutSecrets.has) {
		return false
	}
	return len(parts) == 1 || classesIn(value)&(dash|underscore) != 0 && (describing.has(parts[len(parts)-1]) || !aboutSecrets.has(parts[0]) && len(parts) > 2)
}

// isDescription reports whether a value only says what it is, in words that may
// be run together: testsecret, someVerySecureString, password123.
func isDescription(value []byte) bool {
	const vocabulary list = " password passwd pass pwd secret token key string value testing test my some the very secure strong " +
		"random default another other new old wrong user client api webhook "
	end := digit.skipBack(value, len(value), len(value))
	rest := lowered(value[:end])
	if rest == "" || !hasAt([]byte("1234567890"), 0, string(value[end:])) {
		return false
	}
	for size := 0; size != len(rest); {
		size = len(rest)
		for word := range strings.FieldsSeq(string(vocabulary)) {
			rest = strings.TrimLeft(strings.TrimPrefix(rest, word), "-_:")
		}
	}
	return rest == ""
}

// isPassphrase tells a few unrelated words from a message, which has capitals,
// signs or the small words of a sentence.
func isPassphrase(value []byte) bool {
	const grammar list = " a an the is are was be not no must should can cannot to of for in on or and with at as by if it this that too has " +
		"does do my some any new old bad wrong missing min max nullable please "
	parts := words(value)
	return (lower | blank).covers(value) && len(parts) >= 3 && !slices.ContainsFunc(parts, func(w string) bool {
		return grammar.has(w) || aboutSecrets.inside(w) || isKeyword([]byte(w))
	})
}

// isChosen reports whether a value is a secret that a person made up.
func isChosen(name, value []byte) bool {
	const signers list = " jwt cookie session client app api consumer webhook signing shared hmac "
	found, parts := classesIn(value), words(name)
	// Elsewhere, words with dashes between them are the name of a stored secret.
	if found&(dash|underscore|dot) != 0 && (len(parts) < 2 || parts[0] != "key" && !signers.has(parts[1]) || slices.ContainsFunc(words(value), aboutSecrets.has)) {
		return false
	}
	_, last := lastWord(value)
	return len(value) >= 8 && alnum.at(value, 0) && found != digit &&
		string(last) != "Secret" && !isDescription(value) && found&blank == 0 && isPassword(name, value)
}

// factoryPasswords are those that servers come with, and are often left with.
const factoryPasswords list = " root admin guest postgres mysql redis oracle "

// isWeakLogin reports whether a word too plain to count by itself is in use as
// a password: a server's setting, or one half of a login.
func isWeakLogin(t *match.Text, a assignment) bool {
	name, value := t.Bytes(a.name), t.Bytes(a.value)
	language, isWord := languageOf(t.Path), string(value) == "password"
	if language == prose || a.link != assigned || !isWord && !factoryPasswords.has(string(value)) {
		return false
	}
	if language == settings && !hasAt(t.Data, a.name.End, " ==") && (!isWord || len(words(name)) > 1 && !repeatsName(value, name)) {
		return true
	}
	return (!isWord || !isTest(t.Path)) && hasUserNearby(t.Data, a.name.Start)
}

// hasUserNearby reports whether a user is given a literal name shortly before a place.
func hasUserNearby(data []byte, at int) bool {
	const reach = 100
	for i := max(0, at-reach); i < at; i++ {
		if !hasAtFold(data, i, "user") && !hasAtFold(data, i, "email") && !hasAtFold(data, i, "login") {
			continue
		}
		end := word.skip(data, i, longestName)
		start, how, ok := afterName(data, end)
		user, quoted := quotedAt(data, start)
		if !quoted && byteAt(data, i-1) != '.' && hasAt(data, end, ": ") {
			if user = span(start, (word|dash).skip(data, start, padding)); !lineEnd.at(data, user.End) {
				continue
			}
		}
		if text := data[user.Start:user.End]; ok && how == assigned && len(text) > 0 && !repeatsName(data[i:end], text) && !hasAtFold(text, 0, "username") {
			return true
		}
	}
	return false
}
