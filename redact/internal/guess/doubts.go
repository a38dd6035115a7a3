package guess

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

func inTest(c candidate) bool {
	file := c.text.Path
	if filekind.IsTest(file) || filekind.SupportsTests(file) {
		return true
	}
	// Rust keeps its tests at the end of the file that they test.
	above := c.text.Data[max(0, c.span.Start-match.Reach):c.span.Start]
	return path.Ext(file) == ".rs" && (ascii.Contains(above, "#[cfg(test)]") || ascii.Contains(above, "#[test]"))
}

func inExample(c candidate) bool { return filekind.IsExample(c.text.Path) }

// inDocumentedSample finds the code and the responses that a manual shows, whose values look real on purpose.
func inDocumentedSample(c candidate) bool {
	const specifications ascii.List = ` example: examples: "example": "examples": `
	data, file := c.text.Data, c.text.Path
	before := ascii.LineBefore(data, c.span.Start)
	switch {
	case filekind.LanguageOf(file) == filekind.Code && ascii.HasAt(bytes.TrimSpace(before), 0, "* "): // a doc comment
		return true
	case filekind.IsManual(file):
		isJSONMember := ascii.EndsWith(bytes.TrimRight(before, `\" `), `":`)
		return isJSONMember || inFence(data, c.span.Start)
	}
	return hasParent(data, c.span.Start, specifications)
}

// inFence reports whether a place in Markdown is in a block of code.
func inFence(data []byte, at int) bool {
	return bytes.Count(data[max(0, at-match.Reach):at], []byte("```"))%2 == 1
}

// hasParent reports whether a place is nested, by its indent, under a line that starts with one of the keys.
func hasParent(data []byte, at int, keys ascii.List) bool {
	const reach = 2000
	above := slices.Collect(ascii.Lines(data, max(0, at-reach), at))
	indent := ascii.IndentAt(data, at)
	for _, line := range slices.Backward(above) {
		if line.Indent >= indent {
			continue
		}
		if keys.Starts(string(line.Text)) {
			return true
		}
		indent = line.Indent
	}
	return false
}

// hasWeakName reports whether a name such as key or salt is all that speaks for the value.
func hasWeakName(c candidate) bool {
	const (
		reach = 120
		// owners make a credential of a plain key in their section or call.
		owners ascii.List = " jwt api auth secret credential token encrypt crypto signing bearer hmac login "
	)
	words := ascii.Words(c.name)
	isQualifiedKey := len(words) > 1 && words[len(words)-1] == "key"
	switch {
	case c.kind.IsCredential():
		return false
	case naming.Describes(c.name), ascii.HasBefore(c.text.Data, c.span.Start, "<key>"): // a property list's name
		return true
	case isVariableName(c.name) && len(words) > 1, isEnvFile(c.text.Path), slices.Contains(words, "pepper"):
		return false
	case filekind.LanguageOf(c.text.Path) == filekind.Prose:
		return true
	case isQualifiedKey && filekind.LanguageOf(c.text.Path) == filekind.Settings:
		return false
	}
	upToValue := c.text.Data[max(0, c.span.Start-len(c.name)-reach):c.span.Start]
	return !owners.Inside(ascii.Lowered(upToValue))
}

func isEnvFile(file string) bool {
	name := path.Base(file)
	return strings.HasPrefix(name, ".env") || path.Ext(name) == ".env"
}

func hasSampleName(c candidate) bool {
	const marks ascii.List = " test example sample mock fake dummy demo invalid wrong bad expected placeholder "
	return marks.HasWordOf(c.name)
}

func isMadeUp(c candidate) bool {
	const marks ascii.List = " test example sample mock fake dummy demo "
	switch {
	case literal.IsExample(c.value), literal.IsStandIn(c.value):
		return true
	case literal.HasCountingRun(withoutEnding(c)):
		return true
	case literal.SpellsOnlyByChance(c.value):
		return marks.HasWordOf(c.value) || literal.SpellsPassword(c.value)
	}
	return literal.SaysItIsMadeUp(c.value)
}

// withoutEnding takes the number off a chosen password, since people do end real ones in 123456.
func withoutEnding(c candidate) []byte {
	if !isChosenPassword(c) {
		return c.value
	}
	return bytes.TrimRight(c.value, "0123456789!")
}

// isThrowaway finds a word and a count, such as minio123, where a server is set up for a day.
func isThrowaway(c candidate) bool {
	return ascii.HasAt(c.value, len(withoutEnding(c)), "123") && filekind.SetsUpThrowaways(c.text.Path)
}

func isGivenAsExample(c candidate) bool {
	const (
		marks   ascii.List = " example sample e.g. placeholder "
		domains ascii.List = " example.com example.org example.net com.example "
	)
	before := ascii.Lowered(ascii.LineBefore(c.text.Data, c.span.Start))
	for domain := range strings.FieldsSeq(string(domains)) {
		before = strings.ReplaceAll(before, domain, "")
	}
	return marks.Inside(before)
}

func isPublic(c candidate) bool {
	const (
		reach = 200
		// walletAddress is the length of an Ethereum address, which people call a token.
		walletAddress            = len("0x") + 40
		names         ascii.List = " public publishable anon verification instrumentation search "
		// The address of a badge or a picture has these before its token, and Helm the last before a Secret's digest.
		leadIns ascii.List = " /badge alt=media checksum/ "
		// A site's search box has these beside its key.
		searchBox ascii.List = " indexName index_name docsearch DocSearch "
	)
	switch {
	case leadIns.Inside(string(ascii.LineBefore(c.text.Data, c.span.Start))):
		return true
	case names.HasWordOf(c.name) && !takesChosenValue(c):
		return true
	case isKeyFingerprint(c), ascii.HasAt(c.value, 0, "pub") && ascii.HexDigit.Covers(c.value[len("pub"):]): // Datadog's, for browsers
		return true
	case ascii.HasAt(c.value, 0, "0x") && len(c.value) == walletAddress:
		return true
	}
	return c.kind == naming.Key && searchBox.Inside(string(ascii.Nearby(c.text.Data, c.span.Start, reach)))
}

// isKeyFingerprint finds the id by which a signing key of GPG's is named.
func isKeyFingerprint(c candidate) bool {
	const longID, fingerprint = 16, 40
	hasLength := len(c.value) == longID || len(c.value) == fingerprint
	return hasLength && (ascii.Digit | ascii.UpperHex).Covers(c.value) && strings.Contains(ascii.Lowered(c.name), "sign")
}
