package naming

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// MaxSlug is the longest that a slug gets.
const MaxSlug = 50

// Slug reduces a title to lower-case ASCII words joined by dashes, which mean
// nothing to git, a shell, tmux or a file system. It may be empty.
func Slug(title string) string {
	var plain strings.Builder
	for _, r := range norm.NFKD.String(title) {
		r = unicode.ToLower(r)
		switch {
		case r >= 'a' && r <= 'z', r >= '0' && r <= '9':
			plain.WriteRune(r)
		case r == '\'' || r == '’' || unicode.Is(unicode.Mn, r): // "don't" and "café" stay one word
		default:
			plain.WriteString(spell(r))
		}
	}
	slug := strings.Join(strings.Fields(plain.String()), "-")
	if len(slug) <= MaxSlug {
		return slug
	}
	// End at a word, unless that would drop more than half.
	if end := strings.LastIndexByte(slug[:MaxSlug+1], '-'); end >= MaxSlug/2 {
		return slug[:end]
	}
	return slug[:MaxSlug]
}

// spell gives the Latin letters that are not an ASCII one with a mark. Anything else parts words.
func spell(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ', 'ð':
		return "d"
	case 'þ':
		return "th"
	case 'ı':
		return "i"
	}
	return " "
}
