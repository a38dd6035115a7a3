// Package naming reads what a name, such as DB_PASSWORD or apiKey, says of its value.
package naming

import (
	"slices"
	"strings"

	"devtool/redact/internal/ascii"
)

// Kind is what a name says of its value.
type Kind uint8

// The kinds, from those that say least to those that say most.
const (
	Plain Kind = iota
	Faint      // only a long random value is a secret: key, auth, token_for_x
	Salt
	Key // with a word that makes it secret: api_key
	Token
	Secret
	Password
)

// IsCredential reports whether the name alone says that its value is to be kept secret.
func (k Kind) IsCredential() bool { return k >= Key }

const (
	// neutralWords may follow the word that matters.
	neutralWords ascii.List = " value val str string text plain raw hex base b bytes data confirmation confirm again new old default " +
		"expect expected dev prod production staging test live local a one two "
	// describingWords, at the end, make a name one for a fact about a secret.
	describingWords ascii.List = " id ids name names url uri urls path file dir endpoint type types hash hashed digest sha md checksum " +
		"fingerprint thumbprint ref arn version label prefix suffix header field param pattern regex format length size user " +
		"username host public pub cert certificate domain method mode alg algorithm chars charset alphabet address uuid guid " +
		"error message sig signature ident identifier "
	// storedWords mark what is kept in place of a secret.
	storedWords ascii.List = " hashed encrypted crypted sealed "
	// farthestWord is how many words from the end of a name a telling one still says something.
	farthestWord = 3
)

// Of reads a name in any style.
func Of(name []byte) Kind {
	words := ascii.Words(name)
	for len(words) > 1 && neutralWords.Has(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	last, before := fromEnd(words, 0), fromEnd(words, 1)
	switch {
	case isSessionID(last, before):
		return Faint
	case describingWords.Has(last), storedWords.Has(before), storedWords.Has(last):
		return Plain
	}
	if kind := ofWord(last, before); kind != Plain {
		return kind
	}
	for i := 1; i <= farthestWord; i++ {
		if ofWord(fromEnd(words, i), fromEnd(words, i+1)).IsCredential() && !slices.Contains(words, "public") {
			return Faint
		}
	}
	return Plain
}

// Describes reports whether a name is for a fact that is no secret: db_host, client_id.
func Describes(name []byte) bool {
	const addresses ascii.List = " crt ca port database region bucket email namespace "
	_, last := ascii.LastWord(name)
	return describingWords.Has(ascii.Lowered(last)) || addresses.Has(ascii.Lowered(last))
}

// fromEnd gives the last word for 0, the one before it for 1, and "" past the first.
func fromEnd(words []string, n int) string {
	if n >= len(words) {
		return ""
	}
	return words[len(words)-1-n]
}

// isSessionID reports whether a name is for the one kind of id that logs its bearer in.
func isSessionID(last, before string) bool {
	const names ascii.List = " sessionid sessid "
	return names.Ends(last) || before == "session" && last == "id"
}

// qualifierOf gives the "api" of both apikey and api_key, if the word has that ending.
func qualifierOf(ending, word, before string) (qualifier string, ok bool) {
	qualifier, ok = strings.CutSuffix(word, ending)
	if qualifier == "" {
		return before, ok
	}
	return qualifier, ok
}

func ofWord(word, before string) Kind {
	const (
		// Kubernetes names the object that holds a secret with these.
		secretHolders ascii.List = " from existing pull tls "
		openTokens    ascii.List = " page next continuation sync cancellation pagination cursor csrf xsrf authenticity key idempotency "
	)
	if isPasswordWord(word, before) {
		return Password
	}
	if qualifier, ok := qualifierOf("secret", word, before); ok && !secretHolders.Has(qualifier) {
		return Secret
	}
	singular := strings.TrimSuffix(word, "s")
	if qualifier, ok := qualifierOf("token", singular, before); ok && !openTokens.Has(qualifier) {
		return Token
	}
	if qualifier, ok := qualifierOf("key", singular, before); ok {
		return ofKey(qualifier)
	}
	switch singular {
	case "salt", "pepper":
		return Salt
	case "credential", "psk", "encrypt": // the last is Consul's and Nomad's
		return Key
	case "auth", "authorization", "cred", "secret", "password":
		return Faint
	case "code":
		if before == "auth" || before == "authorization" {
			return Key
		}
	}
	return Plain
}

func isPasswordWord(word, before string) bool {
	const (
		passwords ascii.List = " password passwd passphrase passcode pwd pswd bindpw rootpw "
		// owners make a password of a word that ends in "pass", which bypass and compass are not.
		owners ascii.List = " db user root admin mysql smtp mail ftp ssh proxy store key pg redis require src dest "
		rounds ascii.List = " render first second last next debug compiler shader multi single low high band no old "
	)
	switch word {
	case "pass":
		return !rounds.Has(before)
	case "pw":
		return before != ""
	case "oldpwd": // a shell's last folder
		return false
	case "masterauth": // Redis's
		return true
	}
	owner, endsInPass := strings.CutSuffix(word, "pass")
	return endsInPass && owners.Has(owner) || passwords.Ends(word)
}

func ofKey(qualifier string) Kind {
	const (
		secretKeys ascii.List = " api access private priv auth oauth encryption encrypt crypto cipher signing sign master app application " +
			"client consumer license licence service account shared admin aes hmac jwt subscription developer server deploy write "
		openKeys ascii.List = " public pub publishable primary foreign cache sort partition site host gpg pgp repo idempotency object row " +
			"recv encrypted wrapped storage lookup map translation registry resource blob edit websocket ssh verify verification " +
			"project dkim "
	)
	switch {
	case qualifier == "secret":
		return Secret
	case secretKeys.Has(qualifier), strings.HasSuffix(qualifier, "api"):
		return Key
	case openKeys.Has(qualifier):
		return Plain
	}
	return Faint
}

// Repeats reports whether a value only spells its own name, as a constant for a field or a label does.
func Repeats(name, value []byte) bool {
	letters := func(text []byte) string { return strings.Join(ascii.Words(text), "") }
	return !ascii.Digit.In(value) && strings.Contains(letters(name), letters(value))
}
