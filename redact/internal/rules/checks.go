package rules

import (
	"bytes"
	"encoding/base32"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"path"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
)

// check is what can be verified of a token beyond its shape.
type check struct {
	// checksum, when it holds, settles that the token is real, whatever it seems
	// to spell. When it fails the token is judged like any other: one mistyped
	// character does not make it safe, and its maker may change the sum.
	checksum func(token []byte) bool
	// structure must hold, for a shape that other text can have too.
	structure func(token []byte) bool
	// doubt tells a token that may be meant for publishing, or be something else.
	doubt func(t *match.Text, token match.Span) bool
}

func checks(id string) check {
	switch id {
	case "github-pat", "github-oauth", "github-app-token", "github-refresh-token", "npm-access-token":
		return check{checksum: hasBase62CRC}
	case "pypi-upload-token":
		return check{structure: isMacaroon}
	case "nats-seed":
		return check{structure: isNATSSeed}
	case "gcp-api-key":
		return check{doubt: inFirebaseConfig}
	case "facebook-access-token", "instagram-access-token":
		return check{structure: hasNoZeros}
	case "mailgun-private-api-token", "firecrawl-api-key", "woocommerce-secret", "launchdarkly-access-token":
		return check{doubt: mayBeAnID}
	}
	return check{}
}

// hasBase62CRC checks that the last six digits are the CRC-32 of the thirty before.
func hasBase62CRC(token []byte) bool {
	const (
		digits       = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
		base         = uint32(len(digits))
		randomLength = 30
		sumLength    = 6
	)
	_, body, _ := bytes.Cut(token, []byte("_"))
	if len(body) != randomLength+sumLength {
		return false
	}
	sum := crc32.ChecksumIEEE(body[:randomLength])
	for i := len(body) - 1; i >= randomLength; i-- {
		if body[i] != digits[sum%base] {
			return false
		}
		sum /= base
	}
	return true
}

// decodeBase64 decodes as much of the start of text as it can, in either alphabet.
func decodeBase64(text []byte) []byte {
	encoding := base64.RawStdEncoding
	text = bytes.TrimRight(text, "=")
	if bytes.ContainsAny(text, "-_") {
		encoding = base64.RawURLEncoding
	}
	decoded, _ := encoding.AppendDecode(nil, text)
	return decoded
}

// isMacaroon checks for version 2 and a location that is a package index.
func isMacaroon(token []byte) bool {
	const (
		header = "\x02\x01" // the version, and the tag of the location
		index  = "pypi.org"
	)
	macaroon := decodeBase64(bytes.TrimPrefix(token, []byte("pypi-")))
	if !ascii.HasAt(macaroon, 0, header) {
		return false
	}
	locationLength := int(ascii.ByteAt(macaroon, len(header)))
	locationEnd := len(header) + 1 + locationLength
	return ascii.HasAt(macaroon, locationEnd-len(index), index)
}

// isNATSSeed checks the CRC-16 (XMODEM) that ends a seed.
func isNATSSeed(token []byte) bool {
	seed, err := base32.StdEncoding.WithPadding(base32.NoPadding).AppendDecode(nil, token)
	end := len(seed) - 2
	return err == nil && end > 0 && crc16(seed[:end]) == binary.LittleEndian.Uint16(seed[end:])
}

func crc16(data []byte) (sum uint16) {
	const polynomial = 0x1021
	for _, b := range data {
		sum ^= uint16(b) << 8
		for range 8 {
			carry := sum >> 15
			sum = sum<<1 ^ carry*polynomial
		}
	}
	return sum
}

// inFirebaseConfig finds the keys that are shipped in every copy of an app.
func inFirebaseConfig(t *match.Text, token match.Span) bool {
	const (
		configSize             = 300 // of the object that a web app starts Firebase with
		configFiles ascii.List = " google-services.json GoogleService-Info.plist firebase_options.dart "
	)
	return configFiles.Has(path.Base(t.Path)) || bytes.Contains(ascii.Nearby(t.Data, token.Start, configSize), []byte("authDomain"))
}

// hasNoZeros tells a token from the base64 of binary data, which often starts like one.
func hasNoZeros(token []byte) bool {
	const (
		prefixLength = 6   // a token's own start may hold a run of A
		leastEntropy = 4.8 // bits a byte; a hundred random base64 digits have about 5.4
	)
	return !bytes.Contains(token[prefixLength:], []byte("AAAA")) && literal.Entropy(token) > leastEntropy
}

// mayBeAnID doubts a short word before a digest, which is also how caches name
// things, unless the line speaks of credentials.
func mayBeAnID(t *match.Text, token match.Span) bool {
	const cues ascii.List = " api secret token auth mailgun firecrawl darkly sdk "
	return !cues.Inside(ascii.Lowered(ascii.LineBefore(t.Data, token.Start)))
}
