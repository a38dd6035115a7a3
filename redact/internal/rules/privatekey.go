package rules

import (
	"bytes"

	"devtool/redact/internal/match"
)

const (
	// longestKey bounds the text of a key, with whatever its lines are wrapped in.
	longestKey = 64 << 10
	// leastMaterial is fewer base64 digits than the smallest real key has.
	leastMaterial = 44
	// mostGlue is how much may stand between two lines of a key, blanks aside.
	mostGlue = 40
	// untilFooter is the wanted length of a key whose armour says where it ends.
	untilFooter = longestKey
)

// bareKeyStarts begin the base64 of the private keys in use: RSA, DSA and
// PKCS #8 or #12 of any size, then EC, Ed25519 and X25519, and OpenSSH.
var bareKeyStarts = [...]string{"MII", "MHcCAQEE", "MHQCAQEE", "MIGkAgEBBD", "MIHcAgEBBE", "MIGHAgEAMB", "MIGEAgEAMB", "MIGTAgEAMB", "MIG2AgEAMB", "MIHuAgEAMB", "MEECAQAwEw", "MC4CAQAwBQ", "b3BlbnNzaC1rZXktdjE"}

// keyText is the lines of a key, and the glue between them: line ends, escapes,
// quotes, plus signs, comment marks, calls to append.
type keyText struct {
	lines    []match.Span
	material int
	glue     glue
}

// glue follows quotes and brackets, to know whether one placeholder can stand
// for all of a key. It can when the text leaves as it came in.
type glue struct {
	first, last   byte
	quotes, depth int
}

func (g *glue) add(b byte) {
	switch b {
	case '"', '\'', '`':
		if g.quotes++; g.first == 0 {
			g.first = b
		}
		g.last = b
	case '(', '[', '{':
		g.depth++
	case ')', ']', '}':
		g.depth--
	}
}

func (g glue) balanced() bool { return g.quotes%2 == 0 && g.first == g.last && g.depth == 0 }

// probeArmour reports from BEGIN to END, so that no scanner takes what is left for a key.
func probeArmour(t *match.Text, anchor match.Span) {
	data := t.Data
	label := data[(upper|digit|blank).skipBack(data, anchor.Start, 32):anchor.Start]
	start := anchor.Start - len(label)
	if !hasAt(data, anchor.Start, "PRIVATE") || !hasAt(bytes.TrimLeft(label, " "), 0, "BEGIN ") || !dash.at(data, start-1) {
		return
	}
	key, end := readKey(data, dash.skip(data, anchor.End, 3), untilFooter)
	if len(key.lines) == 0 {
		return
	}
	rule, first := privateKey, key.lines[0]
	if isTest(t.Path) && !bytes.Contains(label, []byte("PGP")) && !opensUsableKey(t.Bytes(first)) {
		rule = testKey
	}
	key.report(t, rule, span(dash.skipBack(data, start, 5), end))
}

// opensUsableKey reports whether base64 starts a key that is well formed and has no passphrase.
func opensUsableKey(line []byte) bool {
	head := decodeBase64(line[:min(len(line), 32)])
	return privateKeySize(head) > 0 && (head[0] != 'o' || len(head) < 23 || bytes.Contains(head, []byte("none")))
}

// unarmoured lowers the rule for a key that is a literal in a test's code:
// those are test vectors, and rewriting them would only break the test.
func unarmoured(t *match.Text, rule *match.Rule) *match.Rule {
	if isTestCode(t.Path) {
		return testKey
	}
	return rule
}

// readKey gathers lines until the armour's last line, the wanted number of
// digits, or other text. It returns where the key ends.
func readKey(data []byte, at, wanted int) (key keyText, end int) {
	var short match.Span // a run that is the key's last line if END follows
	pending := key.glue
	for limit, gap := min(len(data), at+longestKey), 0; at < limit && gap <= mostGlue && key.material < wanted; {
		if footer := footerEnd(data, at); footer > 0 {
			if key.glue = pending; short.Len() > 0 && len(key.lines) > 0 {
				key.lines = append(key.lines, short)
			}
			return key, footer
		}
		run := keyRun(data, at)
		switch {
		case hasAt(data, at, "-----BEGIN"), wanted != untilFooter && len(key.lines) > 0 && opensUsableKey(data[run.Start:run.End]):
			return key, end
		case run.Len() == 0:
			if pending.add(data[at]); !space.at(data, at) {
				gap++
			}
			at += glueWidth(data, at)
		case len(key.lines) == 0 && isArmourHeader(data, at):
			at = headerEnd(data, at)
		case isKeyLine(data[run.Start:run.End], len(key.lines) == 0) || run.Len() >= wanted-key.material && run.Len() < wanted-key.material+4:
			key.lines, key.material, key.glue = append(key.lines, run), key.material+run.Len(), pending
			at, end, gap, short = run.End, run.End, 0, match.Span{}
		default:
			if short.Len() == 0 && run.Len()%4 == 0 && isRandom(data[run.Start:run.End]) || equals.at(data, run.End-1) && short.Len() == 0 {
				short = run
			}
			at, gap = run.End, gap+run.Len()
		}
	}
	return key, end
}

// keyRun is the base64 at a place, in which JSON may have escaped each slash.
func keyRun(data []byte, at int) match.Span {
	end := base64Std.skip(data, at, longestKey)
	for end-at < longestKey && hasAt(data, end, `\/`) {
		end = base64Std.skip(data, end+1, longestKey)
	}
	if end-at <= 2 && classesIn(data[at:end])&alnum == 0 { // + or //
		return span(at, at)
	}
	return span(at, equals.skip(data, end, 2))
}

func glueWidth(data []byte, at int) int {
	if isEscape(data, at+1) {
		return 2
	}
	return 1
}

func isKeyLine(run []byte, first bool) bool {
	if first && len(run) >= 16 && hasAt(run, 0, "MII") {
		return true
	}
	return len(run) >= 16 && oddness(run) >= 0.3 || !first && len(run) >= 40
}

func isArmourHeader(data []byte, at int) bool {
	const headers list = " Proc-Type: DEK-Info: Version: Comment: Charset: Subject: "
	return headers.starts(string(data[at:min(len(data), at+10)]))
}

func headerEnd(data []byte, at int) int {
	line := lineAfter(data, at)
	if i := bytes.Index(line, []byte(`\n`)); i >= 0 {
		return at + i
	}
	return at + len(line)
}

// footerEnd returns the end of "-----END ...-----" at a place, or 0.
func footerEnd(data []byte, at int) int {
	if !hasAt(data, at, "-----END ") && !hasAt(data, at, "---- END ") {
		return 0
	}
	return dash.skip(data, (upper|digit|blank).skip(data, at+5, 48), 5)
}

func (k keyText) report(t *match.Text, rule *match.Rule, whole match.Span) {
	body := t.Data[k.lines[0].Start:k.lines[len(k.lines)-1].End]
	shortened := bytes.Contains(t.Bytes(whole), []byte("...")) || !dash.at(t.Data, whole.End-1) && hasAt(t.Data, whole.End, "...")
	switch {
	case k.material < 256 && (shortened || isFiller(body)):
	case k.material < leastMaterial, shortened:
		report(t, lookalike, whole)
	case k.glue.balanced():
		report(t, rule, whole)
	default:
		for _, line := range k.lines {
			report(t, rule, line)
		}
	}
}

// probeBareKey finds a key without armour by the structure of its first bytes.
func probeBareKey(t *match.Text, anchor match.Span) {
	const head = 24
	data := t.Data
	if !startsWord(data, anchor.Start) || base64Std.skip(data, anchor.Start, head) < anchor.Start+head || plusSlash.at(data, anchor.Start-1) && alnum.at(data, anchor.Start-2) {
		return
	}
	size := privateKeySize(decodeBase64(data[anchor.Start : anchor.Start+head]))
	// Under armour that does not say PRIVATE KEY, someone has marked it as a test's.
	if before := data[max(0, anchor.Start-mostGlue):anchor.Start]; size == 0 || bytes.Contains(before, []byte("KEY-----")) {
		return
	}
	if key, _ := readKey(data, anchor.Start, (size*4+2)/3); key.material >= min(size, 2*leastMaterial) && key.lines[0].Start == anchor.Start {
		key.report(t, unarmoured(t, privateKey), span(anchor.Start, key.lines[len(key.lines)-1].End))
	}
}

// privateKeySize reads the start of DER, and returns its length if it is a private
// key: a sequence that opens with a version, unlike certificates and public keys.
func privateKeySize(der []byte) int {
	if hasAt(der, 0, "openssh-key-v1") {
		return longestKey
	}
	if len(der) < 12 || der[0] != 0x30 || der[1] > 0x82 {
		return 0
	}
	size, at := int(der[1]), 2
	if der[1] > 0x80 {
		for size = 0; at < 2+int(der[1]&3); at++ {
			size = size<<8 | int(der[at])
		}
	}
	const rsa, pkcs8, ec, pkcs12 = "\x02\x01\x00\x02", "\x02\x01\x00\x30", "\x02\x01\x01\x04", "\x02\x01\x03\x30"
	switch string(der[at : at+4]) {
	case rsa, pkcs8, ec, pkcs12:
		return at + size
	}
	return 0
}

func probePutty(t *match.Text, anchor match.Span) {
	data := t.Data
	count := blank.skip(data, anchor.End, 2)
	if !digit.at(data, count) {
		return
	}
	from := digit.skip(data, count, 3)
	length := bytes.Index(data[from:min(len(data), from+longestKey/8)], []byte("Private-MAC:"))
	if length < 0 {
		return
	}
	if key, end := readKey(data[:from+length], from, untilFooter); len(key.lines) > 0 {
		// The last line may be too short to be told from glue.
		if last := space.skip(data, end, lineReach); keyRun(data[:from+length], last).Len() > 0 {
			end = keyRun(data, last).End
		}
		key.report(t, puttyKey, span(key.lines[0].Start, end))
	}
}
