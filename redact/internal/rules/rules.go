// Package rules holds what is found with no set-up: sure rules for credentials
// with a known form, guesses from names and values, and the opt-in presets for
// personal data. Nothing here is compiled, and nothing is sent anywhere.
package rules

import (
	"slices"
	"sync"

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

	guessedPassword = guess("generic-password", "Looks like a password, by its name and value")
	guessedSecret   = guess("generic-secret", "Looks like a secret, by its name and value")
	guessedToken    = guess("generic-token", "Looks like a token, by its name and value")
	guessedKey      = guess("generic-key", "Looks like a key, by its name and value")
	testKey         = inParts(guess("test-key", "Private key that a test seems to have made for itself"))
	lookalike       = guess("token-lookalike", "Has a credential's form, but seems to be an example, made up or public")
)

func sure(id, description string) *match.Rule {
	return &match.Rule{ID: id, Description: description, Action: match.Redact}
}

func guess(id, description string) *match.Rule {
	return &match.Rule{ID: id, Description: description, Action: match.Warn}
}

func inParts(rule *match.Rule) *match.Rule {
	rule.InParts = true
	return rule
}

func probe(look func(*match.Text, match.Span), anchors ...string) *match.Rule {
	return &match.Rule{Anchors: anchors, Probe: func(t *match.Text, anchor match.Span) {
		if !inRepetition(t.Data, anchor.Start) {
			look(t, anchor)
		}
	}}
}

// report records a secret. A guess in a lock file is a checksum, and is dropped.
func report(t *match.Text, rule *match.Rule, secret match.Span) {
	if rule.Action != match.Warn || !IsLockFile(t.Path) {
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
		guessedPassword, guessedSecret, guessedToken, guessedKey, testKey, lookalike,
		probe(probeArmour, "private key--", "private key --", "private key block--"),
		probe(probeBareKey, bareKeyStarts[:]...),
		probe(probePutty, "private-lines:"),
		probe(probeJWK, "kty"),
		probe(probeJWT, jwtStart),
		probe(probeURL, "://"),
		probe(probeDSN, "@tcp(", "@unix("),
		probe(probeSAS, "sig="),
		probe(probeBasic, "basic "),
		probe(probeBearer, "bearer "),
		probe(probeName, "pass", "pwd", "secret", "token", "key", "auth", "cred", "salt", "pepper", "psk", "bindpw", "rootpw", "pswd", "_pw", "sessionid", "session_id", "sessid"),
		probe(probeSQL, "identified "),
		probe(probeCommand, commandAnchors()...),
		probe(probeLogin, loginCalls[:]...),
		probe(probeSigning, signingCalls[:]...),
	})
})
