package guide

import (
	"slices"
	"strings"
	"unicode"
)

// joint stands for whatever joins two names in a heading, or sets one off from its number.
const joint = "and"

var (
	jointMarks = []string{
		"&", "+", "/", "|", ",", ";", ":", "(", ")", "[", "]", "{", "}", "–", "—", "·",
		" - ", " -- ", ". ", "? ", " or ",
	}

	// Only these words may stand around a name, or "Find the branch tip" would be a Tip.
	wordsBefore = []string{
		"a", "the", "some", "few", "one", "more", "other", "further", "additional", "extra", "bonus", "final", "last",
		"quick", "helpful", "useful", "handy", "practical", "general", "important", "top", "pro", "expert", "advanced",
	}
	wordsAfter = []string{"guide", "guides", "section"}

	// After one of these the heading only narrows its subject: "Tips for reviewers".
	prepositions = []string{"for", "on", "about", "when", "with", "to", "from", "in", "before", "after"}
)

// normal drops letter case, emoji and punctuation.
func normal(title string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(title), isGap), " ")
}

// before is the text up to the first of the marks, or all of it.
func before(text, marks string) string {
	if end := strings.IndexAny(text, marks); end >= 0 {
		return text[:end]
	}
	return text
}

// titleWords are the normal words of a title, with each joining mark as a joint.
func titleWords(title string) []string {
	title = strings.ToLower(title)
	for _, mark := range jointMarks {
		title = strings.ReplaceAll(title, mark, " "+joint+" ")
	}
	return strings.Fields(normal(title))
}

// titled reports whether the block opens a section with one of the titles.
func (b block) titled(titles []string) bool {
	return slices.ContainsFunc(titles, func(title string) bool {
		return b.hasExactTitle(title) || holdsTitle(b.name, title, prepositions)
	})
}

func (b block) hasExactTitle(title string) bool {
	title = normal(title)
	if b.label == title {
		return true
	}
	return b.level > 0 && normal(before(b.text, ":(")) == title
}

// holdsTitle reports whether the title is one of the names that a heading joins,
// whatever its number, decoration or plural. A name also ends at one of the stops.
func holdsTitle(heading, title string, stops []string) bool {
	have, want := titleWords(heading), titleWords(title)
	if len(want) == 0 {
		return false
	}
	for start := 0; start+len(want) <= len(have); start++ {
		end := start + len(want)
		if !slices.EqualFunc(have[start:end], want, sameWord) {
			continue
		}
		if startsName(have[:start]) && endsName(have[end:], stops) {
			return true
		}
	}
	return false
}

func startsName(earlier []string) bool {
	for _, word := range slices.Backward(earlier) {
		if !isNumber(word) && !slices.Contains(wordsBefore, word) {
			return word == joint
		}
	}
	return true
}

func endsName(later, stops []string) bool {
	for _, word := range later {
		if !isNumber(word) && !slices.Contains(wordsAfter, word) {
			return word == joint || slices.Contains(stops, word)
		}
	}
	return true
}

func sameWord(a, b string) bool {
	return a == b || isPlural(a, b) || isPlural(b, a)
}

func isPlural(word, singular string) bool {
	plurals := []string{singular + "s", singular + "es", strings.TrimSuffix(singular, "y") + "ies"}
	return slices.Contains(plurals, word)
}

func isNumber(word string) bool {
	return word != "" && strings.TrimFunc(word, unicode.IsDigit) == ""
}

func startsWithDigit(text string) bool {
	return text != "" && unicode.IsDigit(rune(text[0]))
}

// isStepLabel tells a normal label such as "step 1 install".
func isStepLabel(label string) bool {
	number, ok := strings.CutPrefix(label, "step ")
	return ok && startsWithDigit(number)
}
