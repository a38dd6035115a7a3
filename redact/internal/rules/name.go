package rules

import (
	"slices"
	"strings"
)

// nameKind is what a name says of its value, from least to most.
type nameKind uint8

const (
	plainName nameKind = iota
	faintName          // only a long random value is a secret: key, auth, token_for_x
	saltName
	keyName // with a word that makes it secret: api_key
	tokenName
	secretName
	passwordName
)

const (
	// neutralWords may follow the word that matters.
	neutralWords list = " value val str string text plain raw hex base b bytes data confirmation confirm again new old default expect expected " +
		"dev prod production staging test live local a one two "
	// describingWords, at the end, make a name one for a fact about a secret.
	describingWords list = " id ids name names url uri urls path file dir endpoint type types hash hashed digest sha md checksum fingerprint " +
		"thumbprint ref arn version label prefix suffix header field param pattern regex format length size user username host " +
		"public pub cert certificate domain method mode alg algorithm chars charset alphabet address uuid guid error message sig signature " +
		"ident identifier "
	secretKeyWords list = " api secret access private priv auth oauth encryption encrypt crypto cipher signing sign master app application " +
		"client consumer license licence service account shared admin aes hmac jwt subscription developer server deploy write "
	openKeyWords list = " public pub publishable primary foreign cache sort partition site host gpg pgp repo idempotency object row " +
		"recv encrypted wrapped storage lookup map translation registry resource blob edit websocket ssh verify verification "
	// storedWords mark what is kept in place of a secret.
	storedWords    list = " hashed encrypted crypted "
	openTokenWords list = " page next continuation sync cancellation pagination cursor csrf xsrf authenticity key idempotency "
)

func kindOfName(name []byte) nameKind {
	parts := words(name)
	for len(parts) > 1 && neutralWords.has(parts[0]) {
		parts = parts[1:]
	}
	if len(parts) == 0 || describingWords.has(parts[0]) && !isSessionID(parts) || len(parts) > 1 && storedWords.has(parts[1]) {
		return plainName
	}
	if isSessionID(parts) {
		return faintName
	}
	before := ""
	if len(parts) > 1 {
		before = parts[1]
	}
	if kind := kindOfWord(parts[0], before); kind != plainName {
		return kind
	}
	for i := 1; i < min(len(parts), 4); i++ {
		if before = ""; i+1 < len(parts) {
			before = parts[i+1]
		}
		if kindOfWord(parts[i], before) >= keyName && !slices.Contains(parts, "public") {
			return faintName
		}
	}
	return plainName
}

// kindOfWord also reads words that are run together, such as apikey and dbpass.
func kindOfWord(word, before string) nameKind {
	const (
		passwords    list = " password passwd passphrase passcode pwd pswd bindpw rootpw "
		passOwners   list = " db user root admin mysql smtp mail ftp ssh proxy store key pg redis require "
		notPasswords list = " render first second last next debug compiler shader multi single low high band no old "
	)
	stem := func(ending string) (string, bool) {
		head, ok := strings.CutSuffix(word, ending)
		if head == "" {
			head = before
		}
		return head, ok
	}
	if head, ok := stem("pass"); ok && (word == "pass" && !notPasswords.has(before) || passOwners.has(head)) || passwords.ends(word) && word != "oldpwd" || word == "pw" && before != "" {
		return passwordName
	}
	if head, ok := stem("secret"); ok && head != "from" && head != "existing" && head != "pull" && head != "tls" {
		return secretName
	}
	word = strings.TrimSuffix(word, "s")
	if head, ok := stem("token"); ok && !openTokenWords.has(head) {
		return tokenName
	}
	if head, ok := stem("key"); ok {
		return kindOfKey(head)
	}
	switch word {
	case "salt", "pepper":
		return saltName
	case "credential", "psk":
		return keyName
	case "auth", "authorization", "cred", "secret", "password":
		return faintName
	case "code":
		if before == "auth" || before == "authorization" {
			return keyName
		}
	}
	return plainName
}

func kindOfKey(qualifier string) nameKind {
	switch {
	case qualifier == "secret":
		return secretName
	case secretKeyWords.has(qualifier) || strings.HasSuffix(qualifier, "api"):
		return keyName
	case openKeyWords.has(qualifier):
		return plainName
	}
	return faintName
}

// isSessionID reports whether a name is for the one kind of id that logs its bearer in.
func isSessionID(parts []string) bool {
	const names list = " sessionid sessid "
	return names.ends(parts[0]) || len(parts) > 1 && parts[0] == "id" && parts[1] == "session"
}
