package rules

import (
	"bytes"
	"strconv"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/assignment"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/match"
)

// usPhoneDigits is the length of a number without its country code.
const usPhoneDigits = 10

func isUSPhone(t *match.Text, s match.Span) bool {
	const cues ascii.List = " phone phones telephone tel call mobile cell fax sms whatsapp dial contact hotline "
	text := t.Bytes(s)
	number := digitsOf(text)
	number = number[len(number)-usPhoneDigits:]
	area, exchange := number[:3], number[3:6] // neither starts with 0 or 1
	if area[0] < '2' || !standsAlone(t.Data, s) {
		return false
	}
	// The separators, if it has them.
	first := text[max(0, len(text)-len("-666-7891"))]
	second := text[len(text)-len("-7891")]
	switch {
	case text[0] == '+' || text[0] == '(':
		return !ascii.Word.At(t.Data, s.Start-1) || ascii.IsEscape(t.Data, s.Start-1)
	case ascii.Digit.Covers(text):
		if exchange[0] < '2' || isRoundNumber(number) {
			return false
		}
		return isAnnounced(t, s.Start, cues) || inSentence(t, s) && !isDate(number)
	case ascii.Digit.Has(first) || ascii.Digit.Has(second): // 555666-7891, or a fraction
		return bytes.IndexByte(text, '.') < 0 && isAnnounced(t, s.Start, cues)
	case second == ' ':
		return first == ' ' && (!inRow(t.Data, s) || isAnnounced(t, s.Start, cues))
	}
	return true
}

// inRow reports whether a number has one shorter than a phone's beside it, as in a table.
func inRow(data []byte, s match.Span) bool {
	isShort := func(number match.Span) bool { return number.Len() > 0 && number.Len() < usPhoneDigits }
	before := ascii.Blank.SkipBack(data, s.Start, assignment.Padding)
	previous := span(ascii.Digit.SkipBack(data, before, usPhoneDigits), before)
	if isShort(previous) && !ascii.Visible.At(data, previous.Start-1) {
		return true
	}
	after := ascii.Blank.Skip(data, s.End, assignment.Padding)
	next := span(after, ascii.Digit.Skip(data, after, usPhoneDigits))
	return isShort(next) && !(ascii.Alnum|ascii.Dash|ascii.Dot).At(data, next.End)
}

// isRoundNumber finds the limits of integers, and whole millions.
func isRoundNumber(digits []byte) bool {
	const nearLimit = 16 // tests step a few past a limit
	n, _ := strconv.ParseUint(string(digits), 10, 64)
	for _, limit := range [...]uint64{1 << 31, 1 << 32, 1 << 33} {
		if n+nearLimit >= limit && n <= limit+nearLimit {
			return true
		}
	}
	return n%1e6 == 0 || n == 9999999999
}

// isDate finds YYYYMMDDhh, and a zone file's serial number.
func isDate(digits []byte) bool {
	year, month, day := string(digits[:4]), string(digits[4:6]), string(digits[6:8])
	return inRange(year, "2000", "2039") && inRange(month, "01", "12") && inRange(day, "01", "31")
}

// inRange compares numbers that have the same count of digits.
func inRange(digits, from, to string) bool { return digits >= from && digits <= to }

func isInternationalPhone(t *match.Text, s match.Span) bool {
	const (
		fewestDigits = 9
		mostDigits   = 15 // by E.164
		usualDigits  = 1 + usPhoneDigits
	)
	text := t.Bytes(s)
	number := digitsOf(text)
	if len(number) < fewestDigits || len(number) > mostDigits || !standsAlone(t.Data, s) {
		return false
	}
	isSum := (ascii.Word|ascii.PlusSlash).At(t.Data, s.Start-1) || ascii.ByteAt(t.Data, s.Start-1) == ')'
	isFraction := bytes.Count(text, []byte(".")) == 1 && !bytes.ContainsAny(text, " -")
	if isSum || isFraction {
		return false
	}
	if number[0] == '1' && len(number) != usualDigits {
		return false
	}
	hasSeparators := len(text) > len("+")+len(number)
	if hasSeparators {
		return true
	}
	return len(number) >= usualDigits && (filekind.LanguageOf(t.Path) != filekind.Code || ascii.InStringOrComment(t.Data, s.Start))
}
