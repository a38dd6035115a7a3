package rules

import (
	"bytes"
	"slices"
	"strings"
)

// isStandIn reports whether a value takes the place of a secret.
func isStandIn(value []byte) bool { return isPlaceholder(value) || isReference(value) || isHash(value) }

// isPlaceholder reports whether a value stands where a secret is to be put.
func isPlaceholder(value []byte) bool {
	const (
		marks list = " example placeholder redacted changeme change_me change-me changethis change_this replaceme goeshere notareal notasecret yoursecret " +
			"yourpass yourapi yourkey yourtoken xxxx **** ... … "
		markWords list = " your here insert replace enter todo fixme dummy fake sample removed filtered hidden masked omitted xxx tbd "
	)
	if isFiller(value) || oneOf(value[0], "<[") && oneOf(value[len(value)-1], ">]") {
		return true
	}
	if len(value) > 64 && isRandom(value) {
		return bytes.Contains(value, []byte("..."))
	}
	return marks.inside(lowered(value)) || slices.ContainsFunc(words(value), markWords.has)
}

// isReference reports whether a value says where the secret is: a variable, a
// template, a format, a file or an address.
func isReference(value []byte) bool {
	const (
		marks    list = " ${ $( {{ }} #{ %( %{ <% %> <? {% {$ :// &#x &lt; $env: process.env os.environ \\( .png? .svg? "
		prefixes list = " ./ ../ ~/ env: env. var. vault: secret: secrets. file: classpath: arn: ENC( ENC[ !vault !Ref @string/ {cipher} pass: "
		files    list = " .pem .key .json .yaml .yml .txt .crt .p12 .pfx .jks .env .js .ts .py .go .rb .html .php .conf .xml .png .pub .gpg .asc "
		verbs    list = " %s %v %d %q %@ {} {0} {1} "
	)
	text := string(value)
	first, last, inner := value[0], value[len(value)-1], value[min(1, len(value)-1):]
	switch {
	case first == '$' && (word | dot).covers(inner) && (!isRandom(inner) || !isStrong(inner)),
		oneOf(first, ":@*&") && (letter | underscore | dot).covers(inner),
		first == '{' && last == '}', oneOf(first, "%@#") && last == first, hasAt(value, 0, "__") && last == '_',
		first == '/' && !isRandom(value):
		return true
	}
	return marks.inside(text) || prefixes.starts(text) || files.ends(text) || verbs.inside(text) && (len(value) < 12 || !isRandom(value))
}

// isHash reports whether a value is a digest, which is what is stored in place of a secret.
func isHash(value []byte) bool {
	const prefixes list = " $2a$ $2b$ $2y$ $1$ $5$ $6$ $y$ $apr1$ $argon2 $scrypt $pbkdf2 pbkdf2 sha1- sha256- sha384- sha512- sha1: sha256: sha512: " +
		"md5: h1: {sha} {ssha} {bcrypt} scram-sha ssh-rsa ssh-ed25519 pk_live_ pk_test_ "
	return prefixes.starts(lowered(value[:min(len(value), 12)]))
}

// isKeyword reports whether a value is a word of some language, type system or form.
func isKeyword(value []byte) bool {
	const keywords list = " true false null none nil undefined string text yes off required optional boolean bool integer number object " +
		"bytes varchar empty unset default auto always never enabled disabled prompt input value field hash plain normal error " +
		"unknown invalid incorrect whatever bearer ignored self this read write inherit "
	return keywords.has(lowered(value))
}

// isStock reports whether a password is one that examples and fresh installs have.
func isStock(password []byte) bool {
	const (
		stock list = " password pass passwd pwd pw secret test testing admin root guest user username postgres mysql redis foo bar baz foobar " +
			"changeit qwerty letmein token key abc demo dev open sesame my some the a top super db wrong bad good invalid new old " +
			"opensesame other client api access mypassword mypass mysecret mysecretpassword testpass testpassword x oauth basic "
	)
	if digit.covers(password) {
		return isCounting(password) || len(password) < 8
	}
	if digits := bytes.IndexAny(password, "0123456789"); digits >= 0 && len(password)-digits > 2 && !isCounting(append(bytes.Clone(password[digits:]), password[len(password)-1]+1)) {
		return false
	}
	return !slices.ContainsFunc(words(password), func(w string) bool { return !stock.has(w) })
}

// isStrong reports whether a password is more than a word or a name.
func isStrong(password []byte) bool {
	found := classesIn(password)
	return len(password) >= 8 && found&letter != 0 && (found&digit != 0 || oddness(password) >= 0.4 && found&lower != 0 && found&upper != 0)
}

// isName reports whether a value names something in a program: SOME_VARIABLE,
// a.dotted.path, or words that speak of a secret, as in "reset_password".
func isName(value []byte) bool {
	found := classesIn(value)
	if found&^(word|dash|dot|plusSlash) != 0 || isRandom(value) {
		return false
	}
	return found&lower == 0 && found&underscore != 0 || found&(dot|plusSlash) != 0 && found&digit == 0 || value[0] == '-'
}

// repeatsName reports whether a value only spells its own name, as a constant
// for a field or a label does.
func repeatsName(name, value []byte) bool {
	bare := func(text []byte) string {
		parts := words(text)
		slices.Reverse(parts)
		return strings.Join(parts, "")
	}
	return classesIn(value)&digit == 0 && strings.Contains(bare(name), bare(value))
}
