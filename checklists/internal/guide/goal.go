package guide

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var abbreviations = []string{"e.g.", "i.e.", "vs.", "cf.", "approx.", "no.", "dr.", "mr.", "ms.", "u.s."}

func goal(p *Page) []Problem {
	const hint = "open with one sentence, right under the title, that says what the reader will get done"
	for i, b := range p.blocks {
		isTitle := b.level == 1 || i == 0 && b.level > 0
		isCommentOrBadge := b.text == "" && (b.html != "" || b.links != nil)
		if isTitle || isCommentOrBadge {
			continue
		}
		isTable := strings.HasPrefix(b.text, "|")
		if !b.isProse() || isTable {
			return problem(b.line, hint, "does not open with a goal")
		}
		if n := sentences(b.text); n > 1 {
			return problem(b.line, hint, "the goal has %d sentences, not one", n)
		}
		return nil
	}
	return problem(1, hint, "does not open with a goal")
}

func sentences(text string) int {
	words := strings.Fields(text)
	count := 1
	for i := 1; i < len(words); i++ {
		if endsSentence(words[i-1], words[i]) {
			count++
		}
	}
	return count
}

func endsSentence(word, next string) bool {
	word = strings.Trim(word, `"'()”’`)
	initial, _ := utf8.DecodeRuneInString(strings.TrimLeft(next, `"'(“‘`))
	switch {
	case strings.HasSuffix(word, ".."), slices.Contains(abbreviations, strings.ToLower(word)):
		return false
	case word == "etc.", strings.HasSuffix(word, "?"), strings.HasSuffix(word, "!"):
		return !unicode.IsLower(initial)
	}
	return strings.HasSuffix(word, ".")
}
