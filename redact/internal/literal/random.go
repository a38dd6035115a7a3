// Package literal judges a value by its own text: whether a machine made it, a
// person chose it as a password, or it only stands in for a secret.
package literal

import (
	"bytes"
	"math"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/surprise"
)

// How unlike code and prose a text is, in surprise.Bits. Every rule goes by these three.
const (
	unusualBits = 5.0 // few names cost more, and next to no random text less
	randomBits  = 5.8 // 99 in 100 random texts of 12 characters cost more
	noiseBits   = 7.0 // only a foreign word or an abbreviation costs as much
)

// IsUnusual reports whether a text is no ordinary word or name.
func IsUnusual(text []byte) bool { return surprise.Bits(text) >= unusualBits }

// IsRandom reports whether a machine seems to have made the text.
func IsRandom(text []byte) bool {
	switch {
	case isRandomHex(text):
		return true
	case !ascii.Letter.In(text):
		return false
	case hasShapeOfWords(text):
		return IsNoise(text)
	}
	return surprise.Bits(text) >= randomBits
}

// IsSurelyWords reports whether a text is too plain for chance to have made it, at its length.
func IsSurelyWords(text []byte) bool {
	const long = 24 // from here on, chance evens out
	if len(text) < long {
		return !IsUnusual(text)
	}
	return surprise.Bits(text) < randomBits
}

// IsNoise reports whether a text is so far from words that nothing else need speak for it.
func IsNoise(text []byte) bool { return surprise.Bits(text) >= noiseBits }

// SpellsOnlyByChance reports whether a text is so random that a short word in it means nothing.
func SpellsOnlyByChance(text []byte) bool {
	const shortest = 16 // Str0ng!Passw0rd is noise to the table too
	return len(text) >= shortest && (isRandomHex(text) || IsNoise(text)) && !ascii.Blank.In(text)
}

// isRandomHex goes by the alphabet, since hex has too few letters to cost much.
func isRandomHex(text []byte) bool {
	const shortest = 12
	isMixed := ascii.Digit.In(text) && ascii.Letter.In(text)
	return len(text) >= shortest && isMixed && (ascii.HexDigit | ascii.Dash).Covers(text)
}

// hasShapeOfWords reports whether letter case and digits change no more often than in
// a name. Such a text is likelier made of words that the table does not know than random.
func hasShapeOfWords(text []byte) bool {
	const bytesPerChange, longestWords = 6, 20
	if hasRunOf(ascii.Alnum, text, longestWords) && ascii.Digit.In(text) && !ascii.HasBothCases(text) {
		return false
	}
	changes := 0
	for i := 1; i < len(text); i++ {
		newWord := ascii.Lower.Has(text[i-1]) && ascii.Upper.Has(text[i])
		afterNumber := ascii.Digit.Has(text[i-1]) && ascii.Letter.Has(text[i])
		if newWord || afterNumber {
			changes++
		}
	}
	return changes*bytesPerChange < len(text)
}

func hasRunOf(class ascii.Class, text []byte, length int) bool {
	for at := 0; at < len(text); at++ {
		end := class.Skip(text, at, length)
		if end-at == length {
			return true
		}
		at = end
	}
	return false
}

// IsMachineMade reports whether a value of at least that length could have come from a generator.
func IsMachineMade(value []byte, shortest int) bool {
	const (
		long          = 16 // from here on, chance gives such runs too
		bytesPerDigit = 5
		longNumber    = 14 // more digits than a time in milliseconds has
		// keyboardRuns are what people type when any short value will do.
		keyboardRuns ascii.List = " 1234 abc def456 asdf qwer "
	)
	switch {
	case len(value) < shortest, (ascii.Space | ascii.NonASCII).In(value), isStructured(value), IsCounting(value):
		return false
	case !ascii.Letter.In(value):
		return len(value) >= longNumber && ascii.Digit.Covers(value)
	case len(value) < long:
		return ascii.Digit.In(value) && IsRandom(value) && !keyboardRuns.Inside(ascii.Lowered(value))
	case ascii.OtherSign.In(value) && !ascii.Upper.In(value):
		return IsRandom(value)
	}
	hasManyDigits := ascii.Digit.Count(value)*bytesPerDigit >= len(value)
	return IsRandom(value) || hasManyDigits && IsUnusual(value)
}

// isStructured tells a pattern, a list and percent-encoded text from a secret with signs in it.
func isStructured(value []byte) bool {
	const mostColons, bytesPerPercent = 3, 4
	count := func(text string) int { return bytes.Count(value, []byte(text)) }
	return count("]{") > 0 || count(`\`) > count(`\/`) || count(":") > mostColons || count("%")*bytesPerPercent > len(value)
}

// IsDense reports whether a value is one piece of encoded data, and not an id with parts or a path.
func IsDense(value []byte) bool {
	const bytesPerSeparator = 10
	switch {
	case !(ascii.Base64URL | ascii.PlusSlash | ascii.Equals).Covers(value), !ascii.Digit.In(value):
		return false
	case (ascii.Dash | ascii.Underscore).Count(value) > len(value)/bytesPerSeparator:
		return false
	}
	return IsRandom(value) && !IsCounting(value)
}

// IsUUID reports whether a value is one, in either letter case.
func IsUUID(value []byte) bool {
	const layout = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
	if len(value) != len(layout) {
		return false
	}
	for i, b := range value {
		if layout[i] == '-' && b != '-' || layout[i] != '-' && !ascii.HexDigit.Has(b) {
			return false
		}
	}
	return true
}

// IsCounting reports whether the text mostly counts up: abcdef, 123456.
func IsCounting(text []byte) bool {
	const mostly = 0.7
	steps := 0
	for i := 1; i < len(text); i++ {
		if countsUp(text, i) {
			steps++
		}
	}
	return float64(steps) >= mostly*float64(len(text))
}

// HasCountingRun reports whether part of the text counts up for longer than chance would.
func HasCountingRun(text []byte) bool {
	const tooLong = 6
	run := 1
	for i := 1; i < len(text) && run < tooLong; i++ {
		run++
		if !countsUp(text, i) {
			run = 1
		}
	}
	return run == tooLong
}

func countsUp(text []byte, i int) bool { return ascii.ToLower(text[i]) == ascii.ToLower(text[i-1])+1 }

// Entropy is the Shannon entropy of the text, in bits per byte.
func Entropy(text []byte) (bits float64) {
	var counts [256]int32
	for _, b := range text {
		counts[b]++
	}
	for _, n := range counts {
		if n > 0 {
			share := float64(n) / float64(len(text))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
