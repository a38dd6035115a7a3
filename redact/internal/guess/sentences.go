package guess

import (
	"bytes"

	"devtool/redact/internal/ascii"
	"devtool/redact/internal/filekind"
	"devtool/redact/internal/literal"
	"devtool/redact/internal/match"
	"devtool/redact/internal/naming"
)

func toldAnchors() []string {
	return []string{
		"password", "passphrase", " pw", "secret", "token", " key", "credentials", "creds", "login", "log in", "logged in", "sign in",
	}
}

func isSource(file string) bool { return !filekind.MayHoldSentences(file) }

func findToldInComment(s search, anchor match.Span) {
	if ascii.InStringOrComment(s.Data, anchor.Start) {
		findTold(s, match.Span{Start: anchor.Start, End: anchor.End - 1})
	}
}

// findTold finds the value in a sentence such as "the password for staging is now X".
// Sentences are full of other odd words, so only a value that would be likely counts.
func findTold(s search, anchor match.Span) {
	const (
		mostWords = 10
		// introducers come right before the value.
		introducers ascii.List = " is was to now be as with use using try it's its remains still currently " +
			"(currently here : = - -- — – -> → / and "
		// otherSubjects make the sentence one about something that is no secret.
		otherSubjects ascii.List = " hash hashed hashing hashes digest checksum fingerprint id commit sha revision version name named " +
			"algorithm encoded encrypted public file field called see request trace "
	)
	if !ascii.OneOfAt(s.Data, anchor.End, " :*") {
		return
	}
	kind, isLogin := kindTold(s.Data, anchor)
	if kind == naming.Plain {
		return
	}
	// A lone name with a value right after it is a setting, and findAssignment knows better.
	keyword := ascii.Letter.SkipBack(s.Data, anchor.End, anchor.Len())
	inSentence := ascii.Letter.At(s.Data, keyword-len("a ")) && s.Data[keyword-1] == ' '
	if !inSentence && ascii.ByteAt(s.Data, anchor.End) == ':' && filekind.LanguageOf(s.Path) != filekind.Prose {
		return
	}
	at, introduced := anchor.End, true
	for range mostWords {
		word := wordAt(s.Data, ascii.Blank.Skip(s.Data, at, 1))
		text := ascii.Lowered(s.Bytes(word))
		if word.Len() == 0 || otherSubjects.Has(text) {
			return
		}
		value := unwrapped(s.Data, word)
		followsUser := ascii.OneOfAt(s.Data, value.Start-1, ":/") || ascii.HasBefore(s.Data, word.Start, " / ")
		if introduced && (followsUser || !isLogin) && s.reportTold(kind, value) {
			return
		}
		if ascii.OneOfAt(s.Data, word.End-1, ".?;") {
			return
		}
		at = word.End
		introduced = introducers.Has(text) || ascii.OneOfAt(s.Data, at-1, ":*")
	}
}

// kindTold reads the word that an anchor ends, with the one before it. A login is told as user / password.
func kindTold(data []byte, anchor match.Span) (kind naming.Kind, isLogin bool) {
	const (
		reach             = 24
		logins ascii.List = " credentials creds login in "
	)
	words := data[(ascii.Letter|ascii.Blank).SkipBack(data, anchor.End, reach):anchor.End]
	_, last := ascii.LastWord(words)
	if logins.Has(ascii.Lowered(last)) {
		return naming.Password, true
	}
	if kind := naming.Of(words); kind.IsCredential() {
		return kind, false
	}
	if ascii.Lowered(last) == "key" && len(ascii.Words(words)) > 1 && naming.Of(words) == naming.Faint {
		return naming.Key, false
	}
	return naming.Plain, false
}

// wordAt reads up to the next blank, or to where a string that holds the sentence breaks it off.
func wordAt(data []byte, at int) match.Span {
	word := data[at:ascii.Visible.Skip(data, at, ascii.LineReach)]
	for _, stop := range []string{`\n`, `",`, `"}`, "</"} {
		word, _, _ = bytes.Cut(word, []byte(stop))
	}
	return match.Span{Start: at, End: at + len(word)}
}

// unwrapped takes the quotes, the emphasis and the sentence's punctuation off a word, and the user off user:password.
func unwrapped(data []byte, word match.Span) match.Span {
	text := bytes.TrimLeft(data[word.Start:word.End], "*\\\"'`(")
	word.Start = word.End - len(text)
	if end := bytes.IndexAny(text, "\\\"'`"); end >= 0 {
		text = text[:end]
	} else {
		text = bytes.TrimSuffix(bytes.TrimRight(text, ".,;:)?"), []byte("**"))
	}
	word.End = word.Start + len(text)
	if sign := bytes.IndexAny(text, ":/"); sign > 0 && isUser(text[:sign]) && !literal.IsRandom(text[:sign]) {
		word.Start += sign + 1
	}
	return word
}

func (s search) reportTold(kind naming.Kind, value match.Span) bool {
	const shortestKey = 20
	text := s.Bytes(value)
	switch {
	case len(text) < shortestToken, isSyntaxInSentence(text), literal.IsStandIn(text):
		return false
	case isProductName(text) && !ascii.Quote.At(s.Data, value.Start-1):
		return false
	case kind != naming.Password && (len(text) < shortestKey || !literal.IsDense(text) && !literal.IsUUID(text)):
		return false
	}
	c := candidate{kind: kind, span: value, text: s.Text, value: text}
	if !c.looksReal() || isMadeUp(c) {
		return false
	}
	s.report(c)
	return true
}

// isProductName finds words such as Context7 and Windows10, which only quotes make a password of.
func isProductName(word []byte) bool {
	const mostDigits = 2
	isGenerated := len(word) >= shortestGenerated && literal.IsRandom(word)
	return ascii.Alnum.Covers(word) && ascii.Digit.Count(word) <= mostDigits && !isGenerated
}

// isSyntaxInSentence tells an address, a path, a setting or a piece of code from a secret.
func isSyntaxInSentence(word []byte) bool {
	isSetting := bytes.IndexByte(bytes.TrimRight(word, "="), '=') >= 0
	isPath := ascii.Contains(word, "/") && !literal.IsDense(word)
	return isSetting || isPath || word[0] == '-' || bytes.ContainsAny(word, ".:()[]{}<>|,")
}
