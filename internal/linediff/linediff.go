// Package linediff compares two texts line by line.
package linediff

import (
	"strings"
	"unicode"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Hunk says that old[OldStart:OldEnd] became new[NewStart:NewEnd]. Either may be empty.
type Hunk struct {
	OldStart, OldEnd int
	NewStart, NewEnd int
}

// Lines splits text into lines, each with its line end.
func Lines(text []byte) []string {
	lines := strings.SplitAfter(string(text), "\n")
	if lines[len(lines)-1] == "" {
		return lines[:len(lines)-1]
	}
	return lines
}

// Diff lists what changed, in order. Lines outside the hunks are always equal;
// after a huge reshuffle the hunks may be larger than they need be.
func Diff(before, after []string) []Hunk {
	a, b, aLines, bLines := sharedLines(before, after)
	var hunks []Hunk
	var next Hunk // starts at the first lines not yet paired
	pair := func(i, j int) {
		next.OldEnd, next.NewEnd = i, j
		if i > next.OldStart || j > next.NewStart {
			hunks = append(hunks, next)
		}
		next = Hunk{OldStart: i + 1, NewStart: j + 1}
	}
	i, j := 0, 0
	for _, diff := range diffmatchpatch.New().DiffMainRunes(a, b, false) {
		for range diff.Text {
			if diff.Type == diffmatchpatch.DiffEqual && before[aLines[i]] == after[bLines[j]] {
				pair(aLines[i], bLines[j])
			}
			if diff.Type != diffmatchpatch.DiffInsert {
				i++
			}
			if diff.Type != diffmatchpatch.DiffDelete {
				j++
			}
		}
	}
	pair(len(before), len(after))
	return hunks
}

// sharedLines spells each line that both sides have as one rune, and gives its
// position. Leaving out the others spares go-diff its quadratic worst case.
func sharedLines(before, after []string) (a, b []rune, aLines, bLines []int) {
	const (
		firstRune = 0xE000                          // above the surrogates, which a string cannot hold
		runeCount = unicode.MaxRune + 1 - firstRune // past that many lines runes are reused, so Diff compares the lines too
	)
	runes := make(map[string]rune, len(before))
	for _, line := range before {
		runes[line] = 0
	}
	for j, line := range after {
		r, shared := runes[line]
		if !shared {
			continue
		}
		if r == 0 {
			r = rune(firstRune + j%runeCount)
			runes[line] = r
		}
		b = append(b, r)
		bLines = append(bLines, j)
	}
	for i, line := range before {
		if r := runes[line]; r != 0 {
			a = append(a, r)
			aLines = append(aLines, i)
		}
	}
	return a, b, aLines, bLines
}
