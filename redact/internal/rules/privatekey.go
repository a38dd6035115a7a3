package rules

import (
	"bytes"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/literal"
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
	// mostPadding is how many equals signs may end base64.
	mostPadding = 2
	// armourDashes is how many dashes stand on each side of a label.
	armourDashes = 5
)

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
		g.quotes++
		if g.first == 0 {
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
	const (
		longestLabel   = 32 // of the words before PRIVATE KEY
		dashesInAnchor = 2
	)
	data := t.Data
	start := (ascii.Upper | ascii.Digit | ascii.Blank).SkipBack(data, anchor.Start, longestLabel)
	label := bytes.TrimLeft(data[start:anchor.Start], " ")
	if !ascii.HasAt(data, anchor.Start, "PRIVATE") || !ascii.HasAt(label, 0, "BEGIN ") || !ascii.Dash.At(data, start-1) {
		return
	}
	body := ascii.Dash.Skip(data, anchor.End, armourDashes-dashesInAnchor)
	key, end := readKey(data, body, untilFooter)
	if len(key.lines) == 0 {
		return
	}
	rule := privateKey
	if filekind.IsTest(t.Path) && !bytes.Contains(label, []byte("PGP")) && !opensUsableKey(t.Bytes(key.lines[0])) {
		rule = testKey
	}
	key.report(t, rule, span(ascii.Dash.SkipBack(data, start, armourDashes), end))
}

// opensUsableKey reports whether base64 starts a key that is well formed and has no passphrase.
func opensUsableKey(line []byte) bool {
	const (
		headDigits = 32 // they reach the name of an OpenSSH key's cipher
		noCipher   = openSSHMagic + "\x00\x00\x00\x00\x04none"
	)
	head := decodeBase64(line[:min(len(line), headDigits)])
	if ascii.HasAt(head, 0, openSSHMagic) && len(head) >= len(noCipher) {
		return bytes.Contains(head, []byte("none"))
	}
	return privateKeySize(head) > 0
}

// unarmoured lowers the rule for a key that is a literal in a test's code:
// those are test vectors, and rewriting them would only break the test.
func unarmoured(t *match.Text, rule *match.Rule) *match.Rule {
	if filekind.IsTestCode(t.Path) {
		return testKey
	}
	return rule
}

// readKey gathers lines until the armour's last line, the wanted number of
// digits, or other text. It returns where the key ends.
func readKey(data []byte, at, wanted int) (key keyText, end int) {
	var (
		short   match.Span // a run that is the key's last line if END follows
		pending glue       // with what has followed the last line
		gap     int        // how much has followed it
	)
	limit := min(len(data), at+longestKey)
	for at < limit && gap <= mostGlue && key.material < wanted {
		isFirst := len(key.lines) == 0
		if footer := footerEnd(data, at); footer > 0 {
			key.glue = pending
			if short.Len() > 0 && !isFirst {
				key.lines = append(key.lines, short)
			}
			return key, footer
		}
		run := keyRun(data, at)
		text := data[run.Start:run.End]
		nextBareKey := wanted != untilFooter && !isFirst && opensUsableKey(text)
		switch {
		case nextBareKey, ascii.HasAt(data, at, "-----BEGIN"):
			return key, end
		case run.Len() == 0:
			pending.add(data[at])
			if !ascii.Space.At(data, at) {
				gap++
			}
			at += glueWidth(data, at)
		case isFirst && isArmourHeader(data, at):
			at = headerEnd(data, at)
		case isKeyLine(text, isFirst), completesKey(text, wanted-key.material):
			key.lines = append(key.lines, run)
			key.material += run.Len()
			key.glue = pending
			at, end = run.End, run.End
			gap, short = 0, match.Span{}
		default:
			if short.Len() == 0 && mayEndKey(text) {
				short = run
			}
			at = run.End
			gap += run.Len()
		}
	}
	return key, end
}

// base64Group is how many digits stand for three bytes.
const base64Group = 4

// completesKey reports whether a run has the digits that are missing, and at most padding more.
func completesKey(run []byte, missing int) bool {
	return len(run) >= missing && len(run) < missing+base64Group
}

// mayEndKey reports whether a run that is too short for a whole line could be the last.
func mayEndKey(run []byte) bool {
	return ascii.Equals.At(run, len(run)-1) || len(run)%base64Group == 0 && literal.IsRandom(run)
}

// keyRun is the base64 at a place, in which JSON may have escaped each slash.
func keyRun(data []byte, at int) match.Span {
	end := ascii.Base64Std.Skip(data, at, longestKey)
	for end-at < longestKey && ascii.HasAt(data, end, `\/`) {
		end = ascii.Base64Std.Skip(data, end+1, longestKey)
	}
	isGlue := end-at <= len("//") && ascii.ClassesIn(data[at:end])&ascii.Alnum == 0 // + or //
	if isGlue {
		return span(at, at)
	}
	return span(at, ascii.Equals.Skip(data, end, mostPadding))
}

func glueWidth(data []byte, at int) int {
	if ascii.IsEscape(data, at+1) {
		return 2
	}
	return 1
}

func isKeyLine(run []byte, first bool) bool {
	const (
		shortestLine = 16
		longLine     = 40 // inside a key, so long a run is a line whatever it spells
	)
	switch {
	case len(run) < shortestLine:
		return false
	case first && ascii.HasAt(run, 0, "MII"), !first && len(run) >= longLine:
		return true
	}
	return literal.IsRandom(run)
}

func isArmourHeader(data []byte, at int) bool {
	const headers ascii.List = " Proc-Type: DEK-Info: Version: Comment: Charset: Subject: "
	return headers.Starts(string(data[at:min(len(data), at+len("Proc-Type:"))]))
}

func headerEnd(data []byte, at int) int {
	line := ascii.LineAfter(data, at)
	if i := bytes.Index(line, []byte(`\n`)); i >= 0 {
		return at + i
	}
	return at + len(line)
}

// footerEnd returns the end of "-----END ...-----" at a place, or 0.
func footerEnd(data []byte, at int) int {
	if !ascii.HasAt(data, at, "-----END ") && !ascii.HasAt(data, at, "---- END ") {
		return 0
	}
	const longestLabel = 48
	labelEnd := (ascii.Upper | ascii.Digit | ascii.Blank).Skip(data, at+armourDashes, longestLabel)
	return ascii.Dash.Skip(data, labelEnd, armourDashes)
}

func (k keyText) report(t *match.Text, rule *match.Rule, whole match.Span) {
	const longestSample = 256 // documents show up to four lines of a key
	body := t.Data[k.lines[0].Start:k.lines[len(k.lines)-1].End]
	hasFooter := ascii.Dash.At(t.Data, whole.End-1)
	shortened := bytes.Contains(t.Bytes(whole), []byte("...")) || !hasFooter && ascii.HasAt(t.Data, whole.End, "...")
	switch {
	case k.material < longestSample && (shortened || literal.IsFiller(body)):
		return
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

func probePutty(t *match.Text, anchor match.Span) {
	const (
		mostBlanks  = 2
		countDigits = 3 // of the number of lines
		longestBody = 8 << 10
	)
	count := ascii.Blank.Skip(t.Data, anchor.End, mostBlanks)
	if !ascii.Digit.At(t.Data, count) {
		return
	}
	from := ascii.Digit.Skip(t.Data, count, countDigits)
	length := bytes.Index(t.Data[from:min(len(t.Data), from+longestBody)], []byte("Private-MAC:"))
	if length < 0 {
		return
	}
	data := t.Data[:from+length]
	key, end := readKey(data, from, untilFooter)
	if len(key.lines) == 0 {
		return
	}
	// The last line may be too short to be told from glue.
	last := keyRun(data, ascii.Space.Skip(data, end, ascii.LineReach))
	if last.Len() > 0 {
		end = last.End
	}
	key.report(t, puttyKey, span(key.lines[0].Start, end))
}
