package pane

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// spinner is a line that any agent shows during a turn, whatever its words. What is left
// of one afterwards, such as "✻ Worked for 8s", has neither dots nor a running clock.
var spinner = sync.OnceValue(func() *regexp.Regexp {
	const (
		braille  = `[⠁-⣿] +\S`
		withDots = `[·*✢✳✶✻✽✺✹✷◐◓◑◒◴◷◶◵∙○◉◎◦] +\S[^…]{0,80}(…|\.\.\.)( +\(.*)?$`
		clock    = `(\d+[hm] ?)*\d+s`
		timed    = `[^\pL\pN ❯›>] +\S.*((…|\.\.\.) +\(` + clock + `|\(` + clock + ` +[·•] )`
	)
	return regexp.MustCompile(`^(` + braille + `|` + withDots + `|` + timed + `)`)
})

// wrappedLines is over how many lines a narrow pane may spread an agent's "esc to interrupt".
const wrappedLines = 3

// showsWork finds a sign of a turn, unless an answer has been printed below it. A spinner
// counts only in a program that reads single keys: installers have those too.
func (r *reader) showsWork(screen []screenLine, line terminalMode) bool {
	for i := len(screen) - 1; i >= 0; i-- {
		var wrapped []string
		for _, next := range screen[i:min(i+wrappedLines, len(screen))] {
			wrapped = append(wrapped, next.text)
		}
		text := strings.Join(wrapped, "\n")
		spins := line.raw() && screen[i].mayBeSpinner() && spinner().MatchString(screen[i].text)
		if spins || matchesAny(r.working, text) {
			return true
		}
		if screen[i].isAnswer() && !strings.Contains(text, "interrupt") {
			return false
		}
	}
	return false
}

// mayBeSpinner leaves out the bullets of a list in an answer, which is indented.
func (l screenLine) mayBeSpinner() bool {
	return l.indent == 0 || !strings.HasPrefix(l.text, "*") && !strings.HasPrefix(l.text, "·")
}

func (l screenLine) isAnswer() bool {
	first, _ := utf8.DecodeRuneInString(l.text)
	return l.indent == 0 && (unicode.IsLetter(first) || strings.ContainsRune("●⏺•", first))
}
