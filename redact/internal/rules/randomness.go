package rules

import (
	"bytes"
	"math"
)

// followers holds, for each letter, those that often come next in English words
// and in the names that programmers make of them.
var followers = [26]string{
	"bcdfgiklmnprstuvwxy", "aeijlorsuy", "acehiklorstuy", "abdeilorsuy", "acdefglmnpqrstvwxy", "aefilortuy", "aeghilnorsu",
	"aeiortu", "abcdefglmnoprstvxz", "aeosu", "aeiosu", "adeilostuy", "abeimopsuy", "acdefgiklnopstuvy", "abcdfgiklmnoprstuvwx",
	"aehiloprstu", "lu", "acdegikmnorstuvy", "acehiklmopqstuwy", "acehilmoprstuy", "abcdefgilmnprst", "aeio", "aehinors",
	"aceipt", "eimnopst", "aeio",
}

// oddness is the share of neighbouring letters and digits that would be out of
// place in words: about 0.6 in random text, 0.5 in hex, and under 0.2 in names.
func oddness(text []byte) float64 {
	odd, pairs := 0, 0
	for i := 1; i < len(text); i++ {
		a, b := classes[text[i-1]], classes[text[i]]
		if a&alnum == 0 || b&alnum == 0 {
			continue
		}
		pairs++
		switch {
		case a == digit && b == digit:
		case a == digit || b == digit:
			odd++
		case a&lower != 0 && b&upper != 0: // a new word, if two small letters follow
			if !lower.at(text, i+1) || !lower.at(text, i+2) {
				odd++
			}
		case !oneOf(toLower(text[i]), followers[toLower(text[i-1])-'a']):
			odd++
		}
	}
	return float64(odd) / float64(max(pairs, 1))
}

// isRandom reports whether a machine seems to have made the text.
func isRandom(text []byte) bool {
	if found := classesIn(text); len(text) >= 12 && found&^(hexDigit|dash) == 0 && found&digit != 0 && found&letter != 0 {
		return true
	}
	return oddness(text) >= 0.33
}

// isFiller reports whether the text is mostly one character, or has a run that
// chance would not give: xxxxxxxx, 00000000.
func isFiller(text []byte) bool {
	var counts [256]int32
	run, total, most := 0, int32(0), int32(0)
	for i, b := range text {
		if run++; i == 0 || b != text[i-1] {
			run = 1
		}
		if run >= 6 && oneOf(b, "xX*#") {
			return true
		}
		if classes[b]&(dash|underscore|dot) == 0 {
			counts[b]++
			total, most = total+1, max(most, counts[b])
		}
	}
	return most*10 > total*7 || total == 0
}

// isCounting reports whether the text mostly counts up: abcdef, 123456.
func isCounting(text []byte) bool {
	steps := 0
	for i := 1; i < len(text); i++ {
		if toLower(text[i]) == toLower(text[i-1])+1 {
			steps++
		}
	}
	return steps*10 >= len(text)*7
}

// isExample reports whether a token says that it is one, or is one from its
// maker's documentation. A few bytes are enough to know those by.
func isExample(token []byte) bool {
	const (
		marks      list = " example placeholder redacted changeme yourtoken yourkey your_api your-api "
		documented list = " Eby8vdM02xNO C2y6yDjf5/R+ 4eC39HqLyjWD BQokikJOvBiI SflKxwRJSMeK TJVA95OrM7E2 KMUFsIDTnFmy dBjftJeZ4CVP 16C7e42F292c "
	)
	return marks.inside(lowered(token)) || documented.inside(string(token)) || bytes.Contains(token, []byte("FAKE"))
}

// Entropy is the Shannon entropy of the text, in bits per byte.
func Entropy(text []byte) (bits float64) {
	var counts [256]int32
	for _, b := range text {
		counts[b]++
	}
	for _, n := range counts {
		if p := float64(n) / float64(len(text)); n > 0 {
			bits -= p * math.Log2(p)
		}
	}
	return bits
}
