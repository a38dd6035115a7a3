package literal

import (
	"bytes"
	"slices"
	"strings"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/naming"
)

// Lengths of passwords.
const (
	shortestPassword = 5
	usualPassword    = 6 // shorter ones are mostly stock words
	strongPassword   = 8 // what most sites ask for
	longestPassword  = 128
)

// AboutSecrets are the words that a caption or a field's name is built around.
const AboutSecrets ascii.List = " password passwd pass pwd secret token key passphrase "

// CouldBePassword reports whether anyone would take the value under this name for one.
func CouldBePassword(name, value []byte) bool {
	switch {
	case len(value) > longestPassword, !ascii.Alnum.In(value), isSyntax(value), IsLabel(value):
		return false
	case (ascii.Blank | ascii.NonASCII).In(value):
		return isNoiseWithOddBytes(value) || isSpacedPassphrase(value)
	case ascii.Digit.Covers(value):
		return len(value) >= strongPassword || len(value) >= usualPassword && !IsCounting(value)
	case len(value) < usualPassword:
		return !IsStock(value) && (len(value) >= shortestPassword || IsRandom(value))
	}
	return !naming.Repeats(name, value) || !AboutSecrets.Inside(ascii.Lowered(value))
}

// isNoiseWithOddBytes tells a password with a blank or an accent in it from a sentence in any language.
func isNoiseWithOddBytes(value []byte) bool {
	const bytesPerOddOne = 5
	return ascii.Digit.In(value) && IsNoise(value) && (ascii.Blank|ascii.NonASCII).Count(value)*bytesPerOddOne <= len(value)
}

// isSyntax reports whether a value is a piece of some language, and no text of a person's.
func isSyntax(value []byte) bool {
	isAlternatives := bytes.IndexByte(value, '|') > 0 && !ascii.Upper.In(value) && !IsRandom(value) // required|min:8
	hasStrayQuote := ascii.Quote.In(value) && !IsStrong(value)
	hasEscape := ascii.Contains(value, `\u`) || ascii.Contains(value, `\t`) // the unescaped text is judged instead
	if isAlternatives || hasStrayQuote || hasEscape {
		return true
	}
	return isKeyword(ascii.Lowered(value)) || IsName(value)
}

// isKeyword reports whether a word belongs to some language, type system or form.
func isKeyword(word string) bool {
	const keywords ascii.List = " true false null none nil undefined string text yes off required optional boolean bool integer number " +
		"object bytes varchar empty unset default auto always never enabled disabled prompt input value field hash plain normal " +
		"error unknown invalid incorrect whatever bearer ignored self this read write inherit "
	return keywords.Has(word)
}

// IsName reports whether a value, which must not be empty, names something in a
// program: SOME_VARIABLE, a.dotted.path or a --flag.
func IsName(value []byte) bool {
	if !(ascii.Base64URL | ascii.Dot | ascii.PlusSlash).Covers(value) || IsRandom(value) {
		return false
	}
	isConstant := ascii.Underscore.In(value) && !ascii.Lower.In(value)
	isPath := (ascii.Dot | ascii.PlusSlash).In(value) && !ascii.Digit.In(value)
	return isConstant || isPath || value[0] == '-'
}

// IsStrong reports whether a password is more than a word or a name.
func IsStrong(password []byte) bool {
	if len(password) < strongPassword || !ascii.Letter.In(password) {
		return false
	}
	return ascii.Digit.In(password) || ascii.HasBothCases(password) && IsRandom(password)
}

// HasEveryClass tells what a password generator makes: both cases, digits and signs.
func HasEveryClass(value []byte) bool {
	return ascii.HasBothCases(value) && ascii.Digit.In(value) && bytes.ContainsAny(value, "!@#$%^&*")
}

// isSpacedPassphrase tells a few unrelated words from a message, which has
// capitals, signs or the small words of a sentence.
func isSpacedPassphrase(value []byte) bool {
	const fewestWords = 3
	words := ascii.Words(value)
	isOfMessage := func(word string) bool { return grammar.Has(word) || AboutSecrets.Inside(word) || isKeyword(word) }
	return (ascii.Lower | ascii.Blank).Covers(value) && len(words) >= fewestWords && !slices.ContainsFunc(words, isOfMessage)
}

const grammar ascii.List = " a an the is are was be not no must should can cannot to of for in on or and with at as by if it this that " +
	"too has does do my some any new old bad wrong missing min max nullable please "

// IsLabel reports whether a value describes a password, or is a field's name
// or caption: "my-password", "Password:", "secret".
func IsLabel(value []byte) bool {
	const (
		failing ascii.List = " wrong invalid bad "
		openers            = failing + "my some test the a current confirm reset forgot change show hide user client api " +
			"default another random encrypted "
	)
	words := ascii.Words(value)
	switch {
	case ascii.EndsWith(value, ":"):
		return true
	case ascii.Digit.In(value), !slices.ContainsFunc(words, AboutSecrets.Has):
		return false
	case len(words) == 1:
		return true
	case !(ascii.Dash | ascii.Underscore).In(value):
		return failing.Has(words[0])
	}
	isLongName := len(words) > 2 && !AboutSecrets.Has(words[len(words)-1]) // reset_password_form
	return isLongName || openers.Has(words[0])
}

// IsDescription reports whether a value only says what it is, in words that may
// be run together: testsecret, someVerySecureString, password123.
func IsDescription(value []byte) bool {
	const vocabulary ascii.List = " password passwd pass pwd secret token key string value testing test my some the very secure strong " +
		"random default another other new old wrong user client api webhook "
	end := ascii.Digit.SkipBack(value, len(value), len(value))
	rest, number := ascii.Lowered(value[:end]), string(value[end:])
	if rest == "" || !ascii.HasAt([]byte("1234567890"), 0, number) {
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

// FactoryPasswords are those that servers come with, and are often left with.
const FactoryPasswords ascii.List = " root admin guest postgres mysql redis oracle "

// IsStock reports whether a password is one that examples and fresh installs have.
func IsStock(password []byte) bool {
	const stock ascii.List = " password pass passwd pwd pw secret test testing admin root guest user username postgres mysql redis foo " +
		"bar baz foobar changeit qwerty letmein token key abc demo dev open sesame my some the a top super db wrong bad good " +
		"invalid new old opensesame other client api access mypassword mypass mysecret mysecretpassword testpass testpassword x " +
		"oauth basic "
	if ascii.Digit.Covers(password) {
		return len(password) < strongPassword || IsCounting(password)
	}
	isOwnWord := func(word string) bool { return !stock.Has(word) }
	return !hasOwnNumber(password) && !slices.ContainsFunc(ascii.Words(password), isOwnWord)
}

// hasOwnNumber reports whether more follows a password's first digit than a short or a counting number.
func hasOwnNumber(password []byte) bool {
	const short = 2
	first := bytes.IndexAny(password, "0123456789")
	if first < 0 || len(password)-first <= short {
		return false
	}
	// One more step makes up for the first digit, which is none.
	continued := append(bytes.Clone(password[first:]), password[len(password)-1]+1)
	return !IsCounting(continued)
}
