package rules

import (
	"bytes"
	"strings"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/match"
)

var presets = [...]struct {
	name, description, pattern string
	accept                     func(t *match.Text, secret match.Span) bool
}{
	{
		name: "phone-us", description: "US or Canadian phone number", accept: isUSPhone,
		pattern: `(?:(?:\+1[ .-]?|\b1[.-])(?:\(\d{3}\)|\d{3})|\(\d{3}\)|\b\d{3})[ .-]?\d{3}[ .-]?\d{4}\b`,
	},
	{
		name: "phone-intl", description: "Phone number with a country code", accept: isInternationalPhone,
		pattern: `\+[1-9]\d{0,2}(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){6,13}\b`,
	},
	{
		name: "email", description: "E-mail address", accept: isEmail,
		pattern: `(?P<secret>\w[\w.%+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,24})\b`,
	},
	{
		name: "ssn", description: "US Social Security number", accept: isSSN,
		pattern: `\b\d{3}[ -]?\d{2}[ -]?\d{4}\b`,
	},
	{
		name: "card", description: "Payment card number", accept: isCard,
		pattern: `\b(?:\d{13,19}|\d{4}(?:[ -]\d{4}){3}|\d{4}[ -]\d{6}[ -]\d{4,5})\b`,
	},
	{
		name: "iban", description: "International bank account number", accept: isIBAN,
		pattern: `\b[A-Z]{2}\d{2}(?:[A-Z0-9]{11,30}|(?: [A-Z0-9]{4}){2,7}(?: [A-Z0-9]{1,3})?)\b`,
	},
	{
		name: "home-path", description: "User name in the path of a home folder", accept: isHomeFolder,
		pattern: `(?:/home/|/Users/|:\\{1,2}Users\\{1,2})(?P<secret>[\pL\d_](?:[\pL\d_.-]*[\pL\d_])?)`,
	},
}

// Presets returns the opt-in rules for personal data, as fresh values that the
// caller may rename.
func Presets() []*match.Rule {
	rules := make([]*match.Rule, len(presets))
	for i, p := range presets {
		pattern, err := match.Compile(p.pattern, false)
		if err != nil {
			panic(err)
		}
		rules[i] = &match.Rule{
			ID: p.name, Description: p.description, Pattern: pattern,
			Accept: func(t *match.Text, secret, _ match.Span) bool {
				return p.accept(t, secret) && !filekind.IsLockFile(t.Path)
			},
		}
	}
	return rules
}

func isEmail(t *match.Text, s match.Span) bool {
	const (
		robots      ascii.List = " git hg noreply no-reply "
		cipherHosts ascii.List = " openssh.com libssh.org "                                               // aes128-gcm@openssh.com
		fileEndings ascii.List = " .png .jpg .jpeg .gif .svg .webp .js .css .json .service .socket .txt " // logo@2x.png, getty@tty1.service
	)
	user, host, _ := strings.Cut(ascii.Lowered(t.Bytes(s)), "@")
	if robots.Has(user) || cipherHosts.Has(host) || fileEndings.Ends(host) {
		return false
	}
	isVersion := shape("v{d1-4}.").forward([]byte(host), 0) > 0
	isRevision := strings.HasSuffix(user, ".git")
	isCall := ascii.ByteAt(t.Data, s.End) == '('
	return !isVersion && !isRevision && !isCall && !inURLLogin(t.Data, s.Start)
}

// inURLLogin reports whether a place is between a URL's scheme and its path.
func inURLLogin(data []byte, at int) bool {
	start := (ascii.Visible &^ ascii.Quote).SkipBack(data, at, ascii.LineReach)
	_, address, inURL := bytes.Cut(data[start:at], []byte("://"))
	return inURL && !bytes.ContainsAny(address, "/?")
}

func isHomeFolder(t *match.Text, name match.Span) bool {
	const nobody ascii.List = " user username you yourname me name runner shared public default all guest " +
		"ubuntu vagrant node app linuxbrew travis circleci "
	start := (ascii.Letter | ascii.PlusSlash).SkipBack(t.Data, name.Start, len("/Users/"))
	if ascii.HasAt(t.Data, name.Start-len("/home/"), "/home/") {
		start = name.Start - len("/home/")
	}
	return !continuesPath(t.Data, start) && !nobody.Has(ascii.Lowered(t.Bytes(name)))
}

// continuesPath reports whether a slash follows a host or a folder, where "home"
// is a page or a package. After /mnt/c or a flag it is still a home.
func continuesPath(data []byte, slash int) bool {
	if ascii.ByteAt(data, slash) != '/' || !(ascii.Word|ascii.Dot).At(data, slash-1) {
		return false
	}
	afterDriveOrFlag := ascii.OneOf(ascii.ByteAt(data, slash-2), "/-")
	return !afterDriveOrFlag && !ascii.IsEscape(data, slash-1)
}
