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
		end, used := len(text), 0
		for i, r := range text {
			if used += utf16.RuneLen(r); used > limit && i > 0 {
				end = i
				break
			}
		}
		if end < len(text) {
			if i := strings.LastIndexByte(text[:end], '\n'); i >= end/2 {
				end = i + 1
			} else if i := strings.LastIndexByte(text[:end], ' '); i >= end/2 {
				end = i + 1
			}
		}
		parts, text = append(parts, text[:end]), text[end:]
	}
	return parts
}
