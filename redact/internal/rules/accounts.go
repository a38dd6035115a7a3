package rules

import (
	"bytes"
	"slices"
	"strconv"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/match"
)

func isSSN(t *match.Text, s match.Span) bool {
	text := t.Bytes(s)
	number := string(digitsOf(text))
	area, group, serial := number[:3], number[3:5], number[5:]
	unusedArea := area == "000" || area == "666" || area >= "900"
	if unusedArea || group == "00" || serial == "0000" {
		return false
	}
	hasDashes := bytes.Count(text, []byte("-")) == 2
	return standsAlone(t.Data, s) && (hasDashes || isAnnounced(t, s.Start, " ssn social "))
}

// cardNetworks gives the ranges of first digits, and the lengths, that cards are issued with.
var cardNetworks = [...]struct {
	from, to string
	lengths  ascii.List
}{
	{"4", "4", " 16 "},       // Visa
	{"51", "55", " 16 "},     // Mastercard
	{"2221", "2720", " 16 "}, // Mastercard
	{"34", "34", " 15 "},     // American Express
	{"37", "37", " 15 "},     // American Express
	{"6011", "6011", " 16 "}, // Discover
	{"644", "659", " 16 "},   // Discover
	{"62", "62", " 16 19 "},  // UnionPay
	{"3528", "3589", " 16 "}, // JCB
	{"300", "305", " 14 "},   // Diners Club
	{"36", "36", " 14 "},     // Diners Club
	{"38", "38", " 14 "},     // Diners Club
}

func isCard(t *match.Text, s match.Span) bool {
	const cues ascii.List = " card cards cc pan visa mastercard amex credit debit "
	number := digitsOf(t.Bytes(s))
	if !hasCardNetwork(number) || !passesLuhn(number) || !standsAlone(t.Data, s) {
		return false
	}
	// One long integer in ten passes those, so in code it must also be text or be called a card.
	inGroups := len(number) < s.Len()
	isString := ascii.Quote.At(t.Data, s.Start-1) && ascii.Quote.At(t.Data, s.End)
	return inGroups || isString || filekind.LanguageOf(t.Path) != filekind.Code || isAnnounced(t, s.Start, cues)
}

func hasCardNetwork(number []byte) bool {
	for _, network := range cardNetworks {
		first := string(number[:len(network.from)])
		if inRange(first, network.from, network.to) && network.lengths.Has(strconv.Itoa(len(number))) {
			return true
		}
	}
	return false
}

func passesLuhn(number []byte) bool {
	sum := 0
	for i, b := range number {
		value := int(b - '0')
		if (len(number)-i)%2 == 0 {
			value *= 2
		}
		sum += value/10 + value%10
	}
	return sum%10 == 0
}

// ibanLengths has each country's code, and the length of its numbers.
const ibanLengths ascii.List = " AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BR29 BY28 CH21 CR22 CY28 CZ24 DE22 DK18 DO28 EE20 " +
	"EG29 ES24 FI18 FO18 FR27 GB22 GE22 GI23 GL18 GR27 GT28 HR21 HU28 IE22 IL23 IQ23 IS26 IT27 JO30 " +
	"KW30 KZ20 LB28 LC32 LI21 LT20 LU20 LV21 MC27 MD24 ME22 MK19 MR27 MT31 MU30 NL18 NO15 PK24 PL28 " +
	"PS29 PT25 QA29 RO24 RS22 SA24 SC31 SE24 SI19 SK24 SM27 ST25 SV28 TL23 TN24 TR26 UA29 VA22 VG24 XK20 "

func isIBAN(t *match.Text, s match.Span) bool {
	const (
		shortest  = 15 // Norway's
		groupSize = 4
	)
	number := bytes.ReplaceAll(t.Bytes(s), []byte(" "), nil)
	inGroups := len(number) < s.Len()
	// The pattern may have taken a word after the number for one more group.
	for inGroups && len(number) >= shortest && !hasIBANLength(number) {
		groupsLeft := (len(number) - 1) / groupSize
		number = number[:groupsLeft*groupSize]
	}
	return hasIBANLength(number) && passesMod97(number)
}

func hasIBANLength(number []byte) bool {
	return ibanLengths.Has(string(number[:2]) + strconv.Itoa(len(number)))
}

// passesMod97 is the check of ISO 13616: the country and the check digits go
// last, and a letter counts as two digits, from A as 10.
func passesMod97(number []byte) bool {
	rest := 0
	for _, b := range slices.Concat(number[4:], number[:4]) {
		if ascii.Digit.Has(b) {
			rest = (rest*10 + int(b-'0')) % 97
		} else {
			rest = (rest*100 + int(b-'A') + 10) % 97
		}
	}
	return rest == 1
}
