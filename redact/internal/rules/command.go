package rules

import (
	"bytes"

	"devtool/redact/internal/match"
)

// passwordFlag is how a program takes a password without saying the word.
type passwordFlag struct {
	command, flag string
	afterUser     bool // user:password
}

var passwordFlags = [...]passwordFlag{
	{"curl ", " -u ", true}, {"curl ", " --user ", true}, {"mysql ", " -p", false}, {"mysqldump ", " -p", false},
	{"mysqladmin ", " -p", false}, {"sshpass ", " -p ", false}, {"docker login ", " -p ", false}, {"redis-cli ", " -a ", false},
	{"mariadb ", " -p", false}, {"mongosh ", " -p ", false}, {"mongodump ", " -p ", false}, {"ldapsearch ", " -w ", false},
	{"ldapadd ", " -w ", false}, {"ldapmodify ", " -w ", false}, {"az login ", " -p ", false}, {"podman login ", " -p ", false}, {"mosquitto_", " -P ", false},
	{"sqlcmd ", " -P ", false}, {"openssl ", " pass:", false}, {"convertto-securestring ", " ", false},
}

func commandAnchors() (anchors []string) {
	for i, f := range passwordFlags {
		if i == 0 || f.command != passwordFlags[i-1].command {
			anchors = append(anchors, f.command)
		}
	}
	return anchors
}

func probeCommand(t *match.Text, anchor match.Span) {
	for _, f := range passwordFlags {
		if !hasAtFold(t.Data, anchor.Start, f.command) {
			continue
		}
		i := bytes.Index(lineAfter(t.Data, anchor.End-1), []byte(f.flag))
		if i < 0 {
			continue
		}
		at := anchor.End - 1 + i + len(f.flag)
		value, quoted := quotedAt(t.Data, at)
		if !quoted {
			value = span(at, (visible&^quote).skip(t.Data, at, lineReach))
		}
		if f.afterUser {
			_, password, _ := bytes.Cut(t.Bytes(value), []byte(":"))
			value.Start = value.End - len(password)
		}
		if !dash.at(t.Data, value.Start) {
			guessPassword(t, value)
		}
	}
}

// probeSQL finds IDENTIFIED [WITH plugin] BY 'password'.
func probeSQL(t *match.Text, anchor match.Span) {
	at := anchor.End
	if hasAtFold(t.Data, at, "with ") {
		at = word.skip(t.Data, at+len("with "), longestName) + 1
	}
	if value, ok := quotedAt(t.Data, min(len(t.Data), at+len("by "))); ok && hasAtFold(t.Data, at, "by ") && t.Data[value.Start-1] == '\'' {
		guessPassword(t, value)
	}
}

func guessPassword(t *match.Text, value match.Span) {
	if text := t.Bytes(value); len(text) >= 4 && !isStandIn(text) && isPassword([]byte("password"), text) {
		reportUnknown(t, guessedPassword, value)
	}
}
