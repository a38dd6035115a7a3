package chat

import (
	"strings"
	"unicode/utf16"
)

// MaxPart is the most UTF-16 units in one message, which is how Telegram counts.
const MaxPart = 4096

// Units is the length of text in UTF-16 units.
func Units(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// Split cuts text into parts of at most limit units, after a line or a word
// where one ends in the second half of a part. Joined, they are the text.
func Split(text string, limit int) []string {
	var parts []string
	for text != "" {
		end := fittingBytes(text, limit)
		if end < len(text) {
			end = lastBreak(text[:end])
		}
		parts = append(parts, text[:end])
		text = text[end:]
	}
	return parts
}

// fittingBytes is how much of text fits limit units, but at least one character.
func fittingBytes(text string, limit int) int {
	used := 0
	for i, r := range text {
		used += utf16.RuneLen(r)
		if used > limit && i > 0 {
			return i
		}
	}
	return len(text)
}

func lastBreak(part string) int {
	for _, separator := range []byte{'\n', ' '} {
		if i := strings.LastIndexByte(part, separator); i >= len(part)/2 {
			return i + 1
		}
	}
	return len(part)
}
