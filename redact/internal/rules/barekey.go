package rules

import (
	"bytes"
	"encoding/base64"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/match"
)

const openSSHMagic = "openssh-key-v1"

// bareKeyStarts begin the base64 of the private keys in use.
var bareKeyStarts = [...]string{
	"MII",                                              // RSA, DSA, and PKCS #8 or #12 of any size
	"MHcCAQEE", "MHQCAQEE", "MIGkAgEBBD", "MIHcAgEBBE", // EC
	"MIGHAgEAMB", "MIGEAgEAMB", "MIGTAgEAMB", "MIG2AgEAMB", "MIHuAgEAMB", "MEECAQAwEw", // EC in PKCS #8
	"MC4CAQAwBQ",          // Ed25519 and X25519
	"b3BlbnNzaC1rZXktdjE", // OpenSSH
}

// probeBareKey finds a key without armour by the structure of its first bytes.
func probeBareKey(t *match.Text, anchor match.Span) {
	const headDigits = 24 // they reach the version
	data, start := t.Data, anchor.Start
	insideBase64 := ascii.PlusSlash.At(data, start-1) && ascii.Alnum.At(data, start-2)
	if insideBase64 || !ascii.StartsWord(data, start) || ascii.Base64Std.Skip(data, start, headDigits) < start+headDigits {
		return
	}
	size := privateKeySize(decodeBase64(data[start : start+headDigits]))
	if size == 0 {
		return
	}
	// Under armour that does not say PRIVATE KEY, someone has marked it as a test's.
	if bytes.Contains(data[max(0, start-mostGlue):start], []byte("KEY-----")) {
		return
	}
	key, _ := readKey(data, start, base64.RawStdEncoding.EncodedLen(size))
	if key.material < min(size, 2*leastMaterial) || key.lines[0].Start != start {
		return
	}
	end := key.lines[len(key.lines)-1].End
	key.report(t, unarmoured(t, privateKey), span(start, end))
}

// privateKeySize reads the start of DER, and returns its length if it is a private
// key: a sequence that opens with a version, unlike certificates and public keys.
func privateKeySize(der []byte) int {
	const (
		shortestHead = 12
		sequenceTag  = 0x30
		longForm     = 0x80 // plus the count of bytes that hold the length
		// Each is a version, and the tag of what follows it.
		rsa    = "\x02\x01\x00\x02"
		pkcs8  = "\x02\x01\x00\x30"
		ec     = "\x02\x01\x01\x04"
		pkcs12 = "\x02\x01\x03\x30"
	)
	if ascii.HasAt(der, 0, openSSHMagic) {
		return longestKey
	}
	if len(der) < shortestHead || der[0] != sequenceTag || der[1] > longForm+2 {
		return 0
	}
	size, content := int(der[1]), 2
	if size > longForm {
		content += size - longForm
		size = 0
		for _, b := range der[2:content] {
			size = size<<8 | int(b)
		}
	}
	switch string(der[content : content+len(rsa)]) {
	case rsa, pkcs8, ec, pkcs12:
		return content + size
	}
	return 0
}
