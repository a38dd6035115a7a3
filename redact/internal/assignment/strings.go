package assignment

import (
	"devtool/redact/internal/ascii"
	"devtool/redact/internal/match"
)

// QuotedAt reads a string literal, also inside a conversion such as []byte("...").
// A string that does not end on its line is empty.
func QuotedAt(data []byte, at int) (value match.Span, ok bool) {
	if !ascii.Quote.At(data, at) {
		at = insideWrapper(data, at)
	}
	escaped := ascii.ByteAt(data, at) == '\\' // the string is inside another
	if escaped {
		at++
	}
	if !ascii.Quote.At(data, at) {
		return value, false
	}
	mark := data[at]
	if ascii.ByteAt(data, at+1) == mark && ascii.ByteAt(data, at+2) == mark { // three quotes
		at += 2
	}
	limit := min(len(data), at+longestValue)
	for end := at + 1; end < limit && !ascii.LineEnd.Has(data[end]); end++ {
		isBackslash := data[end] == '\\'
		switch {
		case data[end] == mark, escaped && isBackslash && ascii.ByteAt(data, end+1) == mark:
			return match.Span{Start: at + 1, End: end}, true
		case isBackslash:
			end++
		}
	}
	return match.Span{Start: at, End: at}, true
}

// insideWrapper returns where the string starts in an expression that only
// converts it, or else the place it was given.
func insideWrapper(data []byte, at int) int {
	const longestWrapper = 48
	start := ascii.AfterPhrase(data, at, "new ", "[]", "String::")
	end := (ascii.Word | ascii.Dot).Skip(data, start, longestWrapper)
	switch next := ascii.ByteAt(data, end); {
	case ascii.Quote.Has(next) && isStringPrefix(data[start:end]):
		return end
	case end == start && ascii.OneOf(next, "@[") && ascii.Quote.At(data, end+1): // @"..." and ["..."]
		return end + 1
	case next == '{' && ascii.HasAt(data, at, "[]string{") && ascii.Quote.At(data, end+1):
		return end + 1
	case next == '(':
		argument := ascii.Letter.Skip(data, end+1, 1) // past the b of b"..."
		function := data[ascii.Word.SkipBack(data, end, end-start):end]
		if ascii.Quote.At(data, argument) && isConversion(function, data[argument+1:]) {
			return argument
		}
	}
	return at
}

func isStringPrefix(prefix []byte) bool {
	const prefixes ascii.List = " b f u r L N rb u8 "
	return len(prefix) <= len("rb") && prefixes.Has(string(prefix))
}

// isConversion reports whether a function gives back the text that it is called with, in another type.
func isConversion(function, text []byte) bool {
	const (
		conversions ascii.List = " byte string str some from decode b64decode b64encode btoa decodestring fromhex frombase64string " +
			"getbytes encode secret secretstr securestring stringptr ptr of text stringcredentialvalue atob unhexlify hex2bin " +
			"decode64 bytes bytearray valueof utf8 parse tobytes hextobytes fromhexstring decodehex decodebase64 base64_decode " +
			"urlsafe_b64decode a2b_hex unsafeplaintext plaintext sensitive "
		// name.encode("utf-8") converts the name, not its argument.
		charsets ascii.List = " utf latin ascii iso- base64 "
	)
	start := text[:min(len(text), len("base64"))]
	return conversions.Has(ascii.Lowered(function)) && !charsets.Starts(ascii.Lowered(start))
}
