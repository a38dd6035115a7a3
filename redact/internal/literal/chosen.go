package literal

import (
	"slices"
	"strings"

	"devtool/redact/internal/ascii"
)

// IsChosenPassword reports whether a value looks like what a person picks to get
// past a site's rules: words with a number after them, or with capitals or a sign as well.
func IsChosenPassword(value []byte) bool {
	const (
		longest = 40
		// Code and patterns have these, and people seldom pick them.
		syntax = "()[]{}<>|\\,;:=/"
	)
	switch {
	case len(value) < strongPassword, len(value) > longest, !ascii.Digit.In(value), !ascii.Lower.In(value):
		return false
	case (ascii.Space | ascii.Quote | ascii.NonASCII).In(value), strings.ContainsAny(string(value), syntax):
		return false
	}
	return ascii.Upper.In(value) || ascii.OtherSign.In(value) || ascii.Word.Covers(value) && ascii.Digit.At(value, len(value)-1)
}

// IsPassphrase reports whether a value is several unrelated words, with one sign between each two.
func IsPassphrase(value []byte) bool {
	const (
		fewestWords  = 4
		shortestWord = 3
	)
	words := ascii.Words(value)
	isOfSentence := func(word string) bool { return len(word) < shortestWord || grammar.Has(word) || isKeyword(word) }
	switch {
	case len(words) < fewestWords, !ascii.Lower.In(value), slices.ContainsFunc(words, isOfSentence):
		return false
	case (ascii.Dash | ascii.Blank).Count(value) < len(words)-1:
		return false
	case len(slices.Compact(slices.Sorted(slices.Values(words)))) < len(words):
		return false
	}
	return (ascii.Alnum | ascii.Dash).Covers(value) || (ascii.Lower | ascii.Blank).Covers(value)
}

// SaysItIsMadeUp reports whether a value that a person wrote speaks of itself or of
// its use, as Str0ngP@ssw0rd, local-dev-only-1 and Sha256Encoder do. Nobody's real password does.
func SaysItIsMadeUp(value []byte) bool {
	const (
		marks ascii.List = " passw secret secure strong chang default test demo sample examp dummy develop local temporary " +
			"qwert letmein foobar hunter2 troub4dor battery invalid unsafe "
		words ascii.List = " pass pwd dev ci temp tmp app mock fake foo bar baz my your some any key token user root guest only not " +
			"name file path field label error reset form input config env var ref creds credentials auth login policy length " +
			"sha md pbkdf argon bcrypt scrypt aes rsa hmac utf base oauth tls pkcs uint int float array "
	)
	if marks.Inside(withoutLookalikes(value)) || marks.Inside(ascii.Lowered(value)) {
		return true
	}
	spellsByChance := IsRandom(value) && !hasShapeOfWords(value) && len(value) > strongPassword
	return !spellsByChance && words.HasWordOf(value) || isStockWithEnding(value)
}

// SpellsPassword reports whether a value has that word in it, in any disguise. It is too long for chance.
func SpellsPassword(value []byte) bool { return strings.Contains(withoutLookalikes(value), "passwor") }

// withoutLookalikes reads p@ssw0rd as password.
func withoutLookalikes(value []byte) string {
	const signs, letters = "@4310$5!7", "aaeiossit"
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune(signs, r); i >= 0 {
			return rune(letters[i])
		}
		return r
	}, ascii.Lowered(value))
}

// isStockWithEnding finds Admin123! and Postgres@1.
func isStockWithEnding(value []byte) bool {
	bare := slices.DeleteFunc(slices.Clone(value), func(b byte) bool { return !ascii.Alnum.Has(b) })
	return len(bare) == 0 || IsStock(bare)
}
