package removal

import (
	"slices"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// mention is a place that holds some spelling of a thing's word.
type mention struct {
	*document
	thing      *Thing
	run        *analysis
	start, end int
	spelled    spelled
}

func (m mention) spelling() string { return m.text[m.start:m.end] }
func (m mention) line() string     { return source.LineAt(m.text, m.start) }

// before and after are the rest of the line.
func (m mention) before() string { return m.text[source.LineSpan(m.text, m.start).Start:m.start] }
func (m mention) after() string  { return m.text[m.end:source.LineSpan(m.text, m.end).End] }

func (m mention) follows(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.HasSuffix(m.text[:m.start], text) })
}

func (m mention) precedes(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.HasPrefix(m.text[m.end:], text) })
}

// widen takes in the identifier characters on both sides, and those in extra.
func (m mention) widen(extra string) mention {
	const reach = 300
	m.start -= len(spelling.LastName(m.text[max(0, m.start-reach):m.start], extra))
	m.end += len(spelling.FirstName(m.text[m.end:min(len(m.text), m.end+reach)], extra))
	return m
}

// spelled is how closely a mention is spelled like the thing.
type spelled uint8

const (
	anyhow spelled = iota // perhaps as a part of a longer name, or as words of a sentence
	whole                 // as one name, in any case and with any separators
	exact                 // underscores at its ends included
)

func (m mention) isWhole() bool { return m.spelled >= whole }
func (m mention) isExact() bool { return m.spelled == exact }

func (m mention) compareSpelling() spelled {
	written, word := m.spelling(), strings.Trim(m.thing.word(), ".")
	if strings.Trim(m.widen("-").spelling(), "-_") != written || strings.Contains(written, " ") {
		return anyhow
	}
	wide := m.widen("").spelling()
	isEmphasis := wide == "_"+word+"_" && m.language.Form == source.Prose
	if wide == word || isEmphasis {
		return exact
	}
	return whole
}

// isDistinctive reports whether the spelling is unlikely to be met by chance.
func (m mention) isDistinctive() bool { return spelling.Distinctive(m.spelling()) }

// wordBefore is the word that a space separates from the mention.
func (m mention) wordBefore() string {
	before := m.widen("").before()
	if !strings.HasSuffix(before, " ") {
		return ""
	}
	return spelling.LastName(strings.TrimRight(before, " "), "-")
}

// qualifier is the a of a.name, a::name or a#name, and whether there is such a separator.
func (m mention) qualifier() (name string, qualified bool) {
	before := m.text[:m.widen("").start]
	for _, separator := range []string{"?.", ".", "::", "->", "#", `\`} {
		if rest, ok := strings.CutSuffix(before, separator); ok && !strings.HasSuffix(rest, ".") {
			name = spelling.LastName(rest, "-")
			return name, separator != "#" || name != ""
		}
	}
	return "", false
}

// leadsLine reports whether the mention is what a heading, a list item or a table row is about.
func (m mention) leadsLine() bool {
	return len(strings.Trim(m.before(), " \t#|*-`,.[")) <= 1 // a flag's short form may come first
}

func (m mention) isQuoted() bool {
	m = m.widen("")
	return slices.ContainsFunc([]string{`"`, "'", "`"}, func(quote string) bool { return m.follows(quote) && m.precedes(quote) })
}

// isKey reports whether a value is given to the mention.
func (m mention) isKey() bool {
	sign := strings.TrimLeft(m.text[m.end:], `"'? `)
	assigns := strings.HasPrefix(sign, ":") || strings.HasPrefix(sign, "=")
	return assigns && !strings.HasPrefix(sign[1:], sign[:1]) && !m.follows(".") && m.widen(":").end <= m.end+1
}

func (m mention) isInURL() bool { return strings.Contains(m.widen("/.:-#?=&%@").spelling(), "://") }

func (m mention) zone() source.Zone {
	directive := strings.TrimSpace(m.widen(".~").before())
	isDirective := strings.HasPrefix(directive, ".. ") && strings.HasSuffix(directive, "::") || spelling.OneOf(directive, "::: :members:")
	if isDirective && m.role() == Doc {
		return source.Literal
	}
	return m.outline().ZoneAt(m.start)
}

// isWrittenForPeople reports whether the mention is in a document or a comment.
func (m mention) isWrittenForPeople() bool { return m.role() == Doc || m.zone() == source.Comment }

// isShownAsCode reports whether a document or a comment sets the mention off from its sentences.
func (m mention) isShownAsCode() bool {
	if m.zone() == source.Comment {
		return source.InCodeSpan(m.before())
	}
	return m.role() == Doc && m.zone() == source.Literal
}

// runs reports whether the mention is in the product's own code, or a string of it.
func (m mention) runs() bool {
	return m.isProduct() && !m.isMinified() && m.zone() != source.Comment && !m.outline().Tests.Has(m.start)
}

func (m mention) isMinified() bool {
	const longestWrittenLine = 1500
	return m.language.Form != source.Prose && len(m.line()) > longestWrittenLine
}

func (m mention) isInTest() bool {
	return m.role() == Test || m.role() == Mock || m.outline().Tests.Has(m.start)
}

// isNew reports whether the change wrote the line. One that it only moved or indented is old.
func (m mention) isNew() bool {
	if !m.changed {
		return false
	}
	line := m.lineFrom(m.start, 0)
	return !m.earlier.lineSet()[strings.TrimSpace(line)]
}

// declaresHere reports whether the mention's own line declares it in a way that passes the test.
func (m mention) declaresHere(test func(source.Decl) bool) bool {
	line := source.LineSpan(m.text, m.start)
	return slices.ContainsFunc(m.declarations(m.thing.word()), func(d source.Decl) bool { return line.Has(d.At) && test(d) })
}

// isMocked reports whether the mention is part of a stand-in.
func (m mention) isMocked() bool {
	const words = "mock mocks mocked mocker stub fake spy patch monkeypatch"
	if m.role() == Mock || spelling.HasWord(m.line(), words) {
		return true
	}
	for open := m.outline().TokenAt(m.start).Parent(); open.Exists(); open = open.Parent() {
		receiver, call := open.Callee()
		if spelling.HasWord(receiver+" "+call, words) {
			return true
		}
	}
	return false
}
