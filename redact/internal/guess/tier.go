package guess

import (
	"devtool/redact/internal/ascii"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/naming"
)

// ground is one reason for a tier, as --debug gives it.
type ground struct {
	reason string
	holds  func(candidate) bool
}

// signs are what makes a value likely. It needs one.
var signs = [...]ground{
	{"the value looks machine-made", isMachineMade},
	{"the value looks like a password that a person chose", isChosenPassword},
	{"the value looks like a passphrase", isPassphrase},
}

// doubts are what keeps such a value a guess. One is enough.
var doubts = [...]ground{
	{"the file is a test or a fixture", inTest},
	{"the file is an example", inExample},
	{"it is in a sample of the documentation", inDocumentedSample},
	{"the name says too little", hasWeakName},
	{"the name says that it is for a test or an example", hasSampleName},
	{"the value says that it is made up", isMadeUp},
	{"the value is a throwaway server's", isThrowaway},
	{"its line gives it as an example", isGivenAsExample},
	{"it is made to be published", isPublic},
}

// looksReal reports whether the value alone would make the candidate likely.
func (c candidate) looksReal() bool {
	_, found := firstThatHolds(signs[:], c)
	return found
}

func tierOf(c candidate) (likely bool, reason string) {
	sign, found := firstThatHolds(signs[:], c)
	if !found {
		return false, "the value is neither machine-made nor like a real password"
	}
	if doubt, found := firstThatHolds(doubts[:], c); found {
		return false, sign + ", but " + doubt
	}
	return true, sign
}

func firstThatHolds(grounds []ground, c candidate) (reason string, found bool) {
	for _, g := range grounds {
		if g.holds(c) {
			return g.reason, true
		}
	}
	return "", false
}

// The shortest machine-made values that stop a commit. Chance makes shorter ones out of names.
const (
	shortestGenerated = 12
	shortestLikelyKey = 16
)

func takesChosenValue(c candidate) bool { return c.kind == naming.Password || c.kind == naming.Secret }

func isMachineMade(c candidate) bool {
	shortest := shortestLikelyKey
	if takesChosenValue(c) || c.kind.IsCredential() && literal.IsNoise(c.value) {
		shortest = shortestGenerated
	}
	switch {
	case c.isBytes, len(c.value) < shortest, !literal.IsRandom(c.value):
		return false
	case !ascii.Digit.In(c.value): // as likely a foreign word, unless its letter case is random too
		return !(ascii.Space | ascii.NonASCII).In(c.value) && isRandomLetters(c.value)
	}
	return literal.IsMachineMade(c.value, shortest)
}

func isRandomLetters(value []byte) bool {
	if len(value) >= shortestLikelyKey {
		return true
	}
	return literal.IsNoise(value) && ascii.Upper.In(value[1:])
}

func isChosenPassword(c candidate) bool {
	return takesChosenValue(c) && literal.IsChosenPassword(c.value)
}

func isPassphrase(c candidate) bool {
	return literal.IsPassphrase(c.value) && (c.kind == naming.Password || c.kind == naming.Secret && isSigningName(c.name))
}
