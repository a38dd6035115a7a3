package rules

import (
	"bytes"
	"path"
	"slices"
	"strconv"

	"devtool/redact/internal/match"
)

func digitsOf(text []byte) []byte {
	return slices.DeleteFunc(bytes.Clone(text), func(b byte) bool { return classes[b] != digit })
}

// standsAlone reports whether a number is not part of a longer one, of a
// fraction, a version, an id or a path.
func standsAlone(data []byte, s match.Span) bool {
	before, after := byteAt(data, s.Start-1), byteAt(data, s.End)
	continues := oneOf(before, ".-/") && digit.at(data, s.Start-2) || oneOf(before, ".-") && deepInRun(data, s.Start-1, hexDigit, 4)
	goesOn := oneOf(after, ".-") && alnum.at(data, s.End+1) && !hasAt(data, s.End, "-x")
	return !continues && !goesOn
}

// isAnnounced reports whether one of the words comes shortly before a place,
// or heads a table's columns.
func isAnnounced(t *match.Text, at int, cues list) bool {
	before := lineBefore(t.Data, at)
	before = before[max(0, len(before)-60):]
	if ext := path.Ext(t.Path); ext == ".csv" || ext == ".tsv" {
		before = lineAfter(t.Data, 0)
	}
	return slices.ContainsFunc(words(before), cues.has)
}

// inSentence reports whether a number stands in prose, and not in a formula or a row of numbers.
func inSentence(t *match.Text, s match.Span) bool {
	if languageOf(t.Path) != prose && path.Ext(t.Path) != "" || visible.at(t.Data, s.Start-1) && !oneOf(t.Data[s.Start-1], "(\"'*_>|") {
		return false
	}
	before, after := bytes.Fields(lineBefore(t.Data, s.Start)), bytes.Fields(lineAfter(t.Data, s.End))
	var previous, next []byte
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	if len(after) > 0 {
		next = after[0]
	}
	isNumber := func(text []byte) bool {
		return len(text) > 0 && digit.covers(bytes.TrimRight(text, ",")) && digit.at(text, 0)
	}
	return (!isNumber(previous) || !isNumber(next)) && !oneOf(byteAt(previous, len(previous)-1), "=<+/{[%$#") && !oneOf(byteAt(next, 0), "=*+/}]%")
}

func isUSPhone(t *match.Text, s match.Span) bool {
	const cues list = " phone phones telephone tel call mobile cell fax sms whatsapp dial contact hotline "
	text := t.Bytes(s)
	number := digitsOf(text)
	if number = number[len(number)-10:]; number[0] < '2' || !standsAlone(t.Data, s) {
		return false
	}
	first, second := text[max(0, len(text)-9)], text[len(text)-5] // the separators, if it has them
	switch {
	case text[0] == '+' || text[0] == '(':
		return !word.at(t.Data, s.Start-1) || isEscape(t.Data, s.Start-1)
	case digit.covers(text):
		return number[3] >= '2' && !isRoundNumber(number) && (isAnnounced(t, s.Start, cues) || inSentence(t, s) && !isDate(number))
	case classes[first] == digit || classes[second] == digit: // 555666-7891, or a fraction
		return bytes.IndexByte(text, '.') < 0 && isAnnounced(t, s.Start, cues)
	case second == ' ':
		return first == ' ' && (!inRow(t.Data, s) || isAnnounced(t, s.Start, cues))
	}
	return true
}

// inRow reports whether a number has a short one beside it, as in a table.
func inRow(data []byte, s match.Span) bool {
	before, after := blank.skipBack(data, s.Start, padding), blank.skip(data, s.End, padding)
	start, end := digit.skipBack(data, before, 10), digit.skip(data, after, 10)
	return start < before && before-start < 10 && !visible.at(data, start-1) || end > after && end-after < 10 && !(alnum|dash|dot).at(data, end)
}

// isRoundNumber finds the limits of integers, and whole millions.
func isRoundNumber(digits []byte) bool {
	n, _ := strconv.ParseUint(string(digits), 10, 64)
	for power := uint64(1) << 31; power <= 1<<33; power <<= 1 {
		if n+16 >= power && n <= power+16 {
			return true
		}
	}
	return n%1e6 == 0 || n == 9999999999
}

// isDate finds YYYYMMDDhh, and a zone file's serial number.
func isDate(digits []byte) bool {
	month, day := string(digits[4:6]), string(digits[6:8])
	return hasAt(digits, 0, "20") && digits[2] <= '3' && month >= "01" && month <= "12" && day >= "01" && day <= "31"
}

func isInternationalPhone(t *match.Text, s match.Span) bool {
	text := t.Bytes(s)
	number := digitsOf(text)
	if len(number) < 9 || len(number) > 15 || (word|plusSlash).at(t.Data, s.Start-1) || byteAt(t.Data, s.Start-1) == ')' || !standsAlone(t.Data, s) {
		return false
	}
	fraction := bytes.Count(text, []byte(".")) == 1 && !bytes.ContainsAny(text, " -")
	plain := len(number) == len(text)-1
	return !fraction && (number[0] != '1' || len(number) == 11) &&
		(!plain || len(number) >= 11 && (languageOf(t.Path) != code || inText(t.Data, s.Start)))
}

func isSSN(t *match.Text, s match.Span) bool {
	text := t.Bytes(s)
	number := string(digitsOf(text))
	if area := number[:3]; area == "000" || area == "666" || area >= "900" || number[3:5] == "00" || number[5:] == "0000" {
		return false
	}
	return standsAlone(t.Data, s) && (bytes.Count(text, []byte("-")) == 2 || isAnnounced(t, s.Start, " ssn social "))
}

// cardIssuers gives the ranges of first digits, and the lengths, of the card networks.
var cardIssuers = [...]struct {
	from, to string
	lengths  list
}{
	{"4", "4", " 16 "}, {"51", "55", " 16 "}, {"2221", "2720", " 16 "}, {"34", "34", " 15 "}, {"37", "37", " 15 "}, {"6011", "6011", " 16 "},
	{"644", "659", " 16 "}, {"62", "62", " 16 19 "}, {"3528", "3589", " 16 "}, {"300", "305", " 14 "}, {"36", "36", " 14 "}, {"38", "38", " 14 "},
}

func isCard(t *match.Text, s match.Span) bool {
	const cues list = " card cards cc pan visa mastercard amex credit debit "
	number := digitsOf(t.Bytes(s))
	issued := false
	for _, issuer := range cardIssuers {
		first := string(number[:len(issuer.from)])
		issued = issued || first >= issuer.from && first <= issuer.to && issuer.lengths.has(strconv.Itoa(len(number)))
	}
	sum := 0 // Luhn's
	for i, b := range number {
		d := int(b - '0')
		if (len(number)-i)%2 == 0 {
			d = d*2%10 + d/5
		}
		sum += d
	}
	// One long integer in ten passes that, so in code it must also be text or be called a card.
	isString := quote.at(t.Data, s.Start-1) && quote.at(t.Data, s.End)
	return issued && sum%10 == 0 && standsAlone(t.Data, s) &&
		(len(number) < s.Len() || isString || languageOf(t.Path) != code || isAnnounced(t, s.Start, cues))
}

func isIBAN(t *match.Text, s match.Span) bool {
	const countries list = " AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BR29 BY28 CH21 CR22 CY28 CZ24 DE22 DK18 DO28 EE20 EG29 ES24 FI18 FO18 " +
		"FR27 GB22 GE22 GI23 GL18 GR27 GT28 HR21 HU28 IE22 IL23 IQ23 IS26 IT27 JO30 KW30 KZ20 LB28 LC32 LI21 LT20 LU20 LV21 MC27 MD24 ME22 " +
		"MK19 MR27 MT31 MU30 NL18 NO15 PK24 PL28 PS29 PT25 QA29 RO24 RS22 SA24 SC31 SE24 SI19 SK24 SM27 ST25 SV28 TL23 TN24 TR26 UA29 VA22 VG24 XK20 "
	number := bytes.ReplaceAll(t.Bytes(s), []byte(" "), nil)
	// The pattern may have taken a word after the number for one more group.
	length := len(number)
	for length >= 15 && !countries.has(string(number[:2])+strconv.Itoa(length)) && s.Len() > len(number) {
		length = (length - 1) / 4 * 4
	}
	if !countries.has(string(number[:2]) + strconv.Itoa(length)) {
		return false
	}
	rest := 0
	for _, b := range slices.Concat(number[4:length], number[:4]) {
		if classes[b] == digit {
			rest = (rest*10 + int(b-'0')) % 97
		} else {
			rest = (rest*100 + int(b-'A') + 10) % 97
		}
	}
	return rest == 1
}
