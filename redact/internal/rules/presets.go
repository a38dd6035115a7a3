package rules

import (
	"bytes"
	"strings"

	"devtool/redact/internal/match"
)

var presets = [...]struct {
	name, description, pattern string
	accept                     func(t *match.Text, secret match.Span) bool
}{
	{"phone-us", "US or Canadian phone number", `(?:(?:\+1[ .-]?|\b1[.-])(?:\(\d{3}\)|\d{3})|\(\d{3}\)|\b\d{3})[ .-]?\d{3}[ .-]?\d{4}\b`, isUSPhone},
	{"phone-intl", "Phone number with a country code", `\+[1-9]\d{0,2}(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){6,13}\b`, isInternationalPhone},
	{"email", "E-mail address", `(?:\\[nrt])?(?P<secret>\w[\w.%+-]{0,63}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,24})\b`, isEmail},
	{"ssn", "US Social Security number", `\b\d{3}[ -]?\d{2}[ -]?\d{4}\b`, isSSN},
	{"card", "Payment card number", `\b(?:\d{13,19}|\d{4}(?:[ -]\d{4}){3}|\d{4}[ -]\d{6}[ -]\d{4,5})\b`, isCard},
	{"iban", "International bank account number", `\b[A-Z]{2}\d{2}(?:[A-Z0-9]{11,30}|(?: [A-Z0-9]{4}){2,7}(?: [A-Z0-9]{1,3})?)\b`, isIBAN},
	{"home-path", "User name in the path of a home folder", `(?:/home/|/Users/|:\\{1,2}Users\\{1,2})(?P<secret>[\pL\d_](?:[\pL\d_.-]*[\pL\d_])?)`, isHomeFolder},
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
			Accept: func(t *match.Text, secret, _ match.Span) bool { return p.accept(t, secret) && !IsLockFile(t.Path) },
		}
	}
	return rules
}

func isEmail(t *match.Text, s match.Span) bool {
	const (
		robots list = " git hg noreply no-reply "
		suites list = " openssh.com libssh.org "                                               // as in the names of SSH's ciphers
		files  list = " .png .jpg .jpeg .gif .svg .webp .js .css .json .service .socket .txt " // logo@2x.png, getty@tty1.service
	)
	user, host, _ := strings.Cut(lowered(t.Bytes(s)), "@")
	_, address, inURL := bytes.Cut(t.Data[(visible&^quote).skipBack(t.Data, s.Start, lineReach):s.Start], []byte("://"))
	isLogin := inURL && !bytes.ContainsAny(address, "/?")
	isVersion := shape("v{d1-4}.").forward([]byte(host), 0) > 0
	return !robots.has(user) && !suites.has(host) && !files.ends(host) && !isLogin && !isVersion && byteAt(t.Data, s.End) != '(' && !strings.HasSuffix(user, ".git")
}

func isHomeFolder(t *match.Text, name match.Span) bool {
	const nobody list = " user username you yourname me name runner shared public default all guest ubuntu vagrant node app linuxbrew travis circleci "
	start := (letter | plusSlash).skipBack(t.Data, name.Start, len("/Users/"))
	if hasAt(t.Data, name.Start-len("/home/"), "/home/") {
		start = name.Start - len("/home/")
	}
	// After a host or a folder it is a page or a package; after /mnt/c or a flag it is a home.
	inPath := byteAt(t.Data, start) == '/' && (word|dot).at(t.Data, start-1) && !isEscape(t.Data, start-1) && !oneOf(byteAt(t.Data, start-2), "/-")
	return !inPath && !nobody.has(lowered(t.Bytes(name)))
}
