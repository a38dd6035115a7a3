package excerpt

import (
	"bytes"
	"iter"
	"strings"
	"unicode/utf8"

	"devtool/redact/internal/match"
)

// A word, such as DB_PASSWORD or db.example.org, is made of parts: its runs of letters and digits.
const (
	// shortestPart is the least that could tell anything about a secret.
	shortestPart = 3
	// longestPart is longer than names are, even in camel case.
	longestPart = 32
	// longestWithDigits lets s3, v1 and ec2 be shown.
	longestWithDigits = 3
	// Names in camel case have at least so many letters for each capital after a small one.
	lettersPerHump = 5
)

func isPartByte(b byte) bool { return b-'0' < 10 || b|0x20-'a' < 26 || b >= utf8.RuneSelf }

func isWordByte(b byte) bool {
	switch b {
	case '_', '-', '.', '+', '~', '!', '$', '%', '#', '^', '*':
		return true
	}
	return isPartByte(b)
}

func runs(text []byte, isMember func(byte) bool) iter.Seq[match.Span] {
	return func(yield func(match.Span) bool) {
		for at := 0; at < len(text); at++ {
			start := at
			for at < len(text) && isMember(text[at]) {
				at++
			}
			if at > start && !yield(match.Span{Start: start, End: at}) {
				return
			}
		}
	}
}

// isPlain reports whether a text reads as names and prose, and not as a value.
func isPlain(text []byte) bool {
	partsWithDigits := 0
	for part := range runs(text, isPartByte) {
		digits, humps := 0, 0
		for at := part.Start; at < part.End; at++ {
			switch b := text[at]; {
			case b-'0' < 10:
				digits++
			case b-'A' < 26 && at > part.Start && text[at-1]-'a' < 26:
				humps++
			}
		}
		partsWithDigits += min(digits, 1)
		switch {
		case part.Len() > longestPart, humps > max(1, part.Len()/lettersPerHump):
			return false
		case digits > 0 && part.Len() > longestWithDigits, partsWithDigits > 1:
			return false
		}
	}
	return true
}

// valueAfter gives what is assigned to a word that names a credential, however plain it looks.
func valueAfter(text []byte, name match.Span) match.Span {
	const quotes = "\"'`"
	rest := bytes.TrimLeft(text[name.End:], quotes+"\\ ")
	isAssigned := len(rest) > 0 && (rest[0] == '=' || rest[0] == ':')
	isFlag := text[name.Start] == '-'
	if !isAssigned && !isFlag || !namesCredential(text[name.Start:name.End]) {
		return match.Span{}
	}
	value := match.Span{Start: len(text) - len(bytes.TrimLeft(rest, quotes+"\\ =:>")), End: len(text)}
	ends := " \t"
	if opener := text[value.Start-1 : value.Start]; bytes.ContainsAny(opener, quotes) {
		ends = string(opener)
	}
	if i := bytes.IndexAny(text[value.Start:], ends); i >= 0 {
		value.End = value.Start + i
	}
	return value
}

func namesCredential(word []byte) bool {
	name := strings.ToLower(string(word))
	for _, sign := range [...]string{"pass", "pw", "secret", "token", "key", "cred"} {
		if strings.Contains(name, sign) {
			return true
		}
	}
	return false
}
