package rules

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func armour(label, body string) string {
	return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----"
}

func realKeys() (keys []*pem.Block, public []byte) {
	rsaKey, ecKey := must(rsa.GenerateKey(rand.Reader, 1024)), must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	return []*pem.Block{
		{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(rsaKey)},
		{Type: "EC PRIVATE KEY", Bytes: must(x509.MarshalECPrivateKey(ecKey))},
		{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(rsaKey))},
		{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(ecKey))},
		{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(ed25519.NewKeyFromSeed([]byte(newMaker().fill("{a32}")))))},
	}, must(x509.MarshalPKIXPublicKey(&rsaKey.PublicKey))
}

func TestOnePlaceholderStandsForAKeyHoweverItIsWrapped(t *testing.T) {
	keys, public := realKeys()
	examples := []example{{"", "a.pem", armour("PUBLIC KEY", base64.StdEncoding.EncodeToString(public))}}
	for _, key := range keys {
		text := strings.TrimSpace(string(pem.EncodeToMemory(key)))
		joined := func(glue string) string { return "«" + strings.ReplaceAll(text, "\n", glue) + "»" }
		for path, wrapped := range map[string]string{
			"testdata/key.pem": joined("\n") + "\n",
			"crlf.pem":         joined("\r\n") + "\r\n",
			"a.json":           `{"private_key": "` + joined(`\n`) + `\n"}`,
			"php.json":         `{"k": "` + strings.ReplaceAll(joined(`\n`), "/", `\/`) + `"}`,
			"twice.json":       `"{\"k\": \"` + joined(`\\n`) + `\"}"`,
			"a.yml":            "key: |\n    " + joined("\n    ") + "\nnext: 1\n",
			"A.java":           `String k = "` + joined(`\n" +`+"\n\t\"") + `";`,
			"B.java":           `b.append("` + joined("\");\nb.append(\"") + `");`,
			"a.js":             "['" + joined("',\n  '") + "'].join('\\n')",
			"a.go":             "// " + joined("\n// "),
			".env":             `KEY="` + joined(" ") + `"`,
			"bare.yml":         "k: «" + base64.StdEncoding.EncodeToString(key.Bytes) + "»\nnext: 1\n",
			"secret.yml":       "tls.key: «" + base64.StdEncoding.EncodeToString([]byte(text)) + "»\n",
		} {
			examples = append(examples, example{"private-key", path, wrapped})
		}
	}
	checkExamples(t, Builtin(), examples)
}

func TestOtherKeysAndTheirLookalikes(t *testing.T) {
	const lines, locked = "{b64}\n{b64}\n{b22}==", "Proc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,{H32}\n\n"
	begin, end, _ := strings.Cut(armour("RSA PRIVATE KEY", ""), "\n\n")
	checkExamples(t, Builtin(), []example{
		{"private-key", "id", "«" + armour("OPENSSH PRIVATE KEY", "b3BlbnNzaC1rZXktdjE{b51}\n{b70}\n{b9}") + "»"},
		{"private-key", "a.asc", "«" + armour("PGP PRIVATE KEY BLOCK", "Version: 2\nComment: of a user (work\n\n"+lines+"\n={b4}") + "»"},
		{"private-key", "a.pem", "«" + armour("RSA PRIVATE KEY", locked+lines) + "»"},
		{"test-key", "testdata/a.pem", "«" + armour("RSA PRIVATE KEY", locked+lines) + "»"},
		{"private-key", "cut.txt", "«" + begin + "\n{b64}\n{b64}»\nand so on"},
		{"private-key", "a.php", `'` + begin + `' . "«{b64}»" . "«{b64}»" . "«{b6}==»" . "` + end + `"`},
		{"putty-private-key", "a.ppk", "Public-Lines: 1\n{b64}\nPrivate-Lines: 2\n«{b64}\n{b8}»\nPrivate-MAC: {h40}\n"},
		{"", "a.go", `if strings.HasPrefix(text, "` + begin + `") { return parseTheRestOfTheArmouredPrivateKey(text, "` + end + `") }`},
		{"", "a.md", armour("RSA PRIVATE KEY", "...")},
		{"", "a.md", armour("RSA PRIVATE KEY", strings.Repeat("X", 64))},
		{"", "a.md", armour("RSA PRIVATE KEY", "MIIEow{b58}\n...")},
		{"token-lookalike", "a.md", "«" + armour("RSA PRIVATE KEY", "MIIEow{b20}") + "»"},
		{"", "a.crt", armour("CERTIFICATE", "MIIDdzCCAl+gAwIBAgIE{b44}\n"+lines)},
		{"jwk", "a.json", `{"kty": "RSA", "n": "{u342}", "e": "AQAB", "d": "«{u342}»", "p": "«{u171}»", "qi": "«{u171}»"}`},
		{"jwk", "a.json", `"{\"d\":\"«{u43}»\",\"kty\":\"EC\",\"x\":\"{u43}\"}"`},
		{"jwk", "a.yml", "kty: oct\nk: «{u43}»\n"},
		{"test-key", "a.test.js", "{ kty: 'oct', k: '«{u43}»' }"},
		{"", "a.json", `[{"kty": "EC", "x": "{u43}", "y": "{u43}"}, {"d": "{u43}"}]`},
	})
}
