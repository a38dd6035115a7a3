package literal

import (
	"devtool/redact/internal/ascii"
)

// IsStandIn reports whether a value, which must not be empty, takes the place of a secret.
func IsStandIn(value []byte) bool {
	return IsPlaceholder(value) || IsReference(value) || IsHarmlessForm(value)
}

// IsPlaceholder reports whether a value stands where a secret is to be put.
func IsPlaceholder(value []byte) bool {
	const (
		// spellsByChance is the length from which random text may hold one of those.
		spellsByChance            = 64
		marks          ascii.List = " example placeholder redacted changeme change_me change-me changethis change_this replaceme goeshere " +
			"notareal notasecret yoursecret yourpass yourapi yourkey yourtoken xxxx **** ... … "
		words ascii.List = " your here insert replace enter todo fixme dummy fake sample removed filtered hidden masked omitted "
		short ascii.List = " xxx tbd "
	)
	switch {
	case IsFiller(value):
		return true
	case ascii.OneOf(value[0], "<[") && ascii.OneOf(value[len(value)-1], ">]"):
		return true
	case ascii.HasAt(value, 0, "«") && ascii.EndsWith(value, "»"):
		return true
	case len(value) > spellsByChance && IsRandom(value):
		return ascii.Contains(value, "...")
	case short.HasWordOf(value) && !SpellsOnlyByChance(value):
		return true
	}
	return marks.Inside(ascii.Lowered(value)) || words.HasWordOf(value)
}

// IsFiller reports whether the text is mostly one character, or has a run that
// chance would not give: xxxxxxxx, 00000000.
func IsFiller(text []byte) bool {
	const longRun, mostly = 6, 0.7
	var counts [256]int32
	var total, commonest int32
	run := 0
	for i, b := range text {
		run++
		if i == 0 || b != text[i-1] {
			run = 1
		}
		if run >= longRun && ascii.OneOf(b, "xX*#") {
			return true
		}
		if !ascii.Separator.Has(b) {
			counts[b]++
			total++
			commonest = max(commonest, counts[b])
		}
	}
	return total == 0 || float64(commonest) > mostly*float64(total)
}

// IsExample reports whether a token says that it is one, or is one from its
// maker's documentation. A few bytes are enough to know those by.
func IsExample(token []byte) bool {
	const (
		marks      ascii.List = " example placeholder redacted changeme yourtoken yourkey your_api your-api "
		documented ascii.List = " Eby8vdM02xNO C2y6yDjf5/R+ 4eC39HqLyjWD BQokikJOvBiI SflKxwRJSMeK TJVA95OrM7E2 KMUFsIDTnFmy " +
			"dBjftJeZ4CVP 16C7e42F292c JBSWY3DPEHPK GEZDGNBVGY3T FAKE "
	)
	return marks.Inside(ascii.Lowered(token)) || documented.Inside(string(token))
}

// IsReference reports whether a value, which must not be empty, says where the
// secret is: a variable, a template, a format, a file or an address.
func IsReference(value []byte) bool {
	return isVariable(value) || isTemplate(value) || isLocation(value)
}

func isVariable(value []byte) bool {
	const lookups ascii.List = " $env: process.env os.environ "
	first, last, rest := value[0], value[len(value)-1], value[1:]
	switch first {
	case '$':
		if (ascii.Word | ascii.Dot).Covers(rest) {
			return !IsRandom(rest) || !IsStrong(rest) || !ascii.Lower.In(rest)
		}
	case ':', '*', '&', '@': // a symbol, an alias or a field
		if (ascii.Letter | ascii.Underscore | ascii.Dot).Covers(rest) {
			return true
		}
	}
	isWrapped := ascii.OneOf(first, "%@#") && last == first || ascii.HasAt(value, 0, "__") && last == '_'
	if isWrapped && !looksGenerated(value) {
		return true
	}
	return lookups.Inside(string(value))
}

func isTemplate(value []byte) bool {
	const (
		shortest            = 12 // of a random value with a verb in it
		marks    ascii.List = " ${ {{ }} &#x &lt; \\( "
		// A generated password has one of these now and then.
		shortMarks ascii.List = " $( #{ %( %{ <% %> <? {% {$ "
		verbs      ascii.List = " %s %v %d %q %@ {} {0} {1} "
	)
	text := string(value)
	inBraces := value[0] == '{' && ascii.EndsWith(value, "}")
	switch {
	case inBraces, marks.Inside(text), shortMarks.Starts(text):
		return true
	case shortMarks.Inside(text):
		return !looksGenerated(value)
	case verbs.Inside(text):
		return len(value) < shortest || !IsRandom(value)
	}
	return false
}

// looksGenerated tells a password with signs in it from syntax around a name.
func looksGenerated(value []byte) bool {
	const shortest = 16
	isMixed := ascii.Digit.In(value) && ascii.Lower.In(value)
	return len(value) >= shortest && isMixed && ascii.Visible.Covers(value) && IsNoise(value)
}

func isLocation(value []byte) bool {
	const (
		marks    ascii.List = " :// .png? .svg? "
		prefixes ascii.List = " ./ ../ ~/ env: env. var. vault: secret: secrets. file: classpath: arn: !vault !Ref @string/ pass: " +
			"@Microsoft.KeyVault projects/ ref+ ssm: keyring: /run/ /etc/ /var/ "
		files ascii.List = " .pem .key .json .yaml .yml .txt .crt .p12 .pfx .jks .env .js .ts .py .go .rb .html .php .conf .xml .png " +
			".pub .gpg .asc .p8 .keystore "
	)
	text := string(value)
	isPath := value[0] == '/' && !IsRandom(value)
	return isPath || marks.Inside(text) || prefixes.Starts(text) || files.Ends(text)
}

// IsHarmlessForm reports whether a value says by its start that it can be
// committed: a digest, a public key, or ciphertext that was made for that.
func IsHarmlessForm(value []byte) bool {
	const (
		longest            = 16
		digests ascii.List = " $2a$ $2b$ $2y$ $1$ $5$ $6$ $y$ $p$ $apr1$ $argon2 $scrypt $pbkdf2 pbkdf2 argon2$ bcrypt$ scrypt: sha1- " +
			"sha256- sha384- sha512- sha1: sha256: sha512: md5: h1: {sha} {ssha} {bcrypt} {crypt} scram-sha $$2a$$ $$2b$$ $$2y$$ $$apr1$$ "
		publicKeys ascii.List = " ssh-rsa ssh-ed25519 pk_live_ pk_test_ pk.eyj phc_ sb_publishable_ age1 -----begin " +
			"miibijanbg miicijanbg migfma0 mfkwewyh p=mi "
		// From sops and eyaml, Jasypt, Spring, Ansible, dotenvx, ejson, Vault's transit engine, and AWS's KMS.
		ciphertexts ascii.List = " enc[ enc( {cipher} $ansible_vault encrypted: ej[1: vault:v aqicah aqecah "
	)
	start := ascii.Lowered(value[:min(len(value), longest)])
	return digests.Starts(start) || publicKeys.Starts(start) || ciphertexts.Starts(start)
}
