package kept

import (
	"bytes"
	"hash/fnv"
	"unicode"

	"devtool/redact/internal/match"
)

// Place is what surrounds a placeholder in a redacted text. Most parts are
// hashes, where 0 stands for nothing.
type Place struct {
	// Before is the end of its line's text before it: as a rule, a setting's name.
	Before Text `json:"before"`
	// After is the start of the rest of its line, and Tail the same without a
	// comment or a closing comma. Next is the very next byte.
	After uint64 `json:"after,omitempty"`
	Tail  uint64 `json:"tail,omitempty"`
	Next  byte   `json:"next,omitempty"`
	// Heading covers the sections and blocks that it stands in.
	Heading uint64 `json:"heading,omitempty"`
	// Above and Below are the nearest lines with words and no placeholder.
	Above uint64 `json:"above,omitempty"`
	Below uint64 `json:"below,omitempty"`
	// Alone means that no other placeholder of its alias has the same Before.
	Alone bool `json:"alone,omitempty"`
	// It is the Nth, from 0, Of the placeholders for which all else is equal.
	Nth int `json:"nth,omitempty"`
	Of  int `json:"of"`
}

// spot is a placeholder in a text.
type spot struct {
	match.Span
	index int // among all the placeholders of the text
	alias string
	place Place

	wordsAfter bool // the rest of its line says something
	// A neighbour is apart when there is a line without words in between.
	aboveApart, belowApart bool
}

// key is equal for placeholders that could be taken for each other.
type key struct {
	alias  string
	before Text
}

func (s *spot) key() key { return key{s.alias, s.place.Before} }

// exactPlace is a place with its alias. It belongs to one slot at most.
type exactPlace struct {
	alias string
	place Place
}

const (
	// contextSize is how much of a line counts on each side of a placeholder:
	// enough for a long name, and little enough that edits far off do not matter.
	contextSize = 48
	// contextReach is how far to look for that much, past spaces.
	contextReach = 4 * contextSize
)

// newSpot describes a placeholder by its own line.
func newSpot(text []byte, placeholder, line match.Span) *spot {
	rest := text[placeholder.End:min(line.End, placeholder.End+contextReach)]
	after := head(squeeze(rest), contextSize)
	tail := bytes.TrimRight(head(squeeze(withoutComment(rest)), contextSize), ",;")
	alias := match.AliasOf(placeholder)
	s := &spot{Span: placeholder, alias: string(text[alias.Start:alias.End]), wordsAfter: hasWords(after)}
	s.place = Place{Before: contextBefore(text[:placeholder.Start]), After: hashOf(after), Tail: hashOf(tail)}
	if len(rest) > 0 && !isBlank(rest[0]) {
		s.place.Next = rest[0]
	}
	return s
}

// contextBefore is the Before of a placeholder that would follow text.
func contextBefore(text []byte) Text {
	squeezed := squeeze(lastLine(text, contextReach))
	return Text(squeezed[max(0, len(squeezed)-contextSize):])
}

// lastLine is the unfinished line at the end of text, or its last size bytes.
func lastLine(text []byte, size int) []byte {
	end := text[max(0, len(text)-size):]
	return end[bytes.LastIndexByte(end, '\n')+1:]
}

func head(text []byte, size int) []byte { return text[:min(len(text), size)] }

// squeeze leaves out what a formatter changes: spaces, the kind of quote, and
// a byte order mark, which git's working-tree-encoding adds too.
func squeeze(text []byte) []byte {
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	squeezed := make([]byte, 0, len(text))
	for _, b := range text {
		switch {
		case isBlank(b):
		case b == '\'':
			squeezed = append(squeezed, '"')
		default:
			squeezed = append(squeezed, b)
		}
	}
	return squeezed
}

func isBlank(b byte) bool { return b <= ' ' }

func withoutComment(rest []byte) []byte {
	for _, start := range []string{" #", "\t#", " //", "\t//"} {
		rest, _, _ = bytes.Cut(rest, []byte(start))
	}
	return rest
}

// hasWords reports whether there is a letter or a digit outside placeholders.
func hasWords(text []byte) bool {
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	from := 0
	for _, placeholder := range match.FindPlaceholders(text) {
		if bytes.ContainsFunc(text[from:placeholder.Start], isWord) {
			return true
		}
		from = placeholder.End
	}
	return bytes.ContainsFunc(text[from:], isWord)
}

func hashOf(text []byte) uint64 {
	if len(text) == 0 {
		return 0
	}
	hash := fnv.New64a()
	_, _ = hash.Write(text) // never fails
	return hash.Sum64()
}
