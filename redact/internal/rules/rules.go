// Package rules holds what is found with no set-up: the sure rules for credentials
// with a known form, and the opt-in presets for personal data. Builtin adds the
// guesses. Nothing here is compiled, and nothing is sent anywhere.
package rules

import (
	"slices"
	"sync"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/guess"
	"devtool/redact/internal/match"
)

// The names that the probes report under, besides those in the tables.
var (
	privateKey       = inParts(sure("private-key", "Private key (PEM, OpenSSH, PGP or bare base64)"))
	puttyKey         = sure("putty-private-key", "PuTTY private key")
	jsonWebKey       = inParts(sure("jwk", "Private or symmetric part of a JSON Web Key"))
	jsonWebToken     = sure("jwt", "Signed JSON Web Token")
	urlPassword      = sure("url-password", "Password in a URL")
	connectionString = sure("connection-string-password", "Password in a database connection string")
	basicAuth        = sure("basic-auth", "Basic credentials of an Authorization header")
	bearerToken      = sure("bearer-token", "Token of an Authorization header")
	azureSAS         = sure("azure-sas-token", "Signature of an Azure shared access URL")
	registryAuth     = sure("registry-auth", "Encoded login in a Docker or npm configuration")

	testKey      = inParts(doubted("test-key", "Private key that a test seems to have made for itself"))
	lookalike    = doubted("token-lookalike", "Has a credential's form, but seems to be an example, made up or public")
	encryptedJWT = doubted("generic-token", "Encrypted JSON Web Token")
)

func sure(id, description string) *match.Rule {
	return &match.Rule{ID: id, Description: description, Action: match.Redact}
}

// doubted makes a rule for a known form that only warns.
func doubted(id, description string) *match.Rule {
	return &match.Rule{ID: id, Description: description, Action: match.Warn, SettlesGuesses: true}
}

func span(start, end int) match.Span { return match.Span{Start: start, End: end} }

func inParts(rule *match.Rule) *match.Rule {
	rule.InParts = true
	return rule
}

func probe(look func(*match.Text, match.Span), anchors ...string) *match.Rule {
	return &match.Rule{Anchors: anchors, Probe: func(t *match.Text, anchor match.Span) {
		if !ascii.InRepetition(t.Data, anchor.Start) {
			look(t, anchor)
		}
	}}
}

// report records a secret. A doubted one in a lock file is a checksum, and is dropped.
func report(t *match.Text, rule *match.Rule, secret match.Span) {
	if rule.Action != match.Warn || !filekind.IsLockFile(t.Path) {
		t.Report(rule, secret)
	}
}

// reportUnknown is report for a secret found by its surroundings. It leaves a
// token of known form to the rule that can name it.
func reportUnknown(t *match.Text, rule *match.Rule, secret match.Span) {
	if !isKnownToken(t.Data, secret) {
		report(t, rule, secret)
	}
}

// Builtin returns every rule to put in a Set, not to be changed. One with no ID
// is a probe that reports under other rules' names, and is not to be listed.
func Builtin() []*match.Rule { return builtin() }

var builtin = sync.OnceValue(func() []*match.Rule {
	all := make([]*match.Rule, len(tokenRules()))
	for i := range all {
		all[i] = &tokenRules()[i].Rule
	}
	return slices.Concat(all, vendorRules(), []*match.Rule{
		privateKey, puttyKey, jsonWebKey, jsonWebToken, urlPassword, connectionString, basicAuth, bearerToken, azureSAS, registryAuth,
		testKey, lookalike,
		probe(probeArmour, "private key--", "private key --", "private key block--"),
		probe(probeBareKey, bareKeyStarts[:]...),
		probe(probePutty, "private-lines:"),
		probe(probeJWK, "kty"),
		probe(probeJWT, jwtStart),
		probe(probeURL, "://"),
		probe(probeSlashedPassword, "://"),
		probe(probeDSN, "@tcp(", "@unix("),
		probe(probeSAS, "sig="),
		probe(probeBasic, "basic "),
		probe(probeBearer, "bearer "),
	}, guess.Rules(claimAssignment))
})
