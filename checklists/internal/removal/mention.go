package removal

import (
	"slices"
	"strings"

	"devtool/checklists/internal/outline"
)

// mention is a place that holds some spelling of a thing's name.
type mention struct {
	*document
	start, end int
}

func (m mention) spelling() string  { return m.text[m.start:m.end] }
func (m mention) wholeLine() string { return outline.LineAt(m.text, m.start) }

// before and after are the rest of the line.
func (m mention) before() string { return m.text[outline.LineSpan(m.text, m.start).Start:m.start] }
func (m mention) after() string  { return m.text[m.end:outline.LineSpan(m.text, m.end).End] }

func (m mention) preceded(by string) bool { return strings.HasSuffix(m.text[:m.start], by) }
func (m mention) followed(by string) bool { return strings.HasPrefix(m.text[m.end:], by) }

// widen takes in the identifier characters on both sides, and those in extra.
func (m mention) widen(extra string) mention {
	part := func(c byte) bool {
		return outline.IsWordByte(c) || c >= 0x80 && extra != "" && extra[0] == '/' || strings.IndexByte(extra, c) >= 0
	}
	for limit := max(0, m.start-300); m.start > limit && part(m.text[m.start-1]); {
		m.start--
	}
	for limit := min(len(m.text), m.end+300); m.end < limit && part(m.text[m.end]); {
		m.end++
	}
	return m
}

// whole reports whether the mention is not just a part of a longer name.
func (m mention) whole() bool {
	extra := "-"
	if m.language.IsCode() && !strings.Contains(m.spelling(), "-") {
		extra = ""
	}
	return strings.Trim(m.widen(extra).spelling(), "-_") == m.spelling()
}

// identifier reports whether the mention is a whole name in some spelling, and not words of a sentence.
func (m mention) identifier() bool { return m.whole() && !strings.Contains(m.spelling(), " ") }

// is reports whether the mention is exactly name, which may have underscores at its ends.
func (m mention) is(name string) bool {
	if m.spelling() == name && m.start > 0 && m.end < len(m.text) && delimits(m.text[m.start-1]) && delimits(m.text[m.end]) {
		return true // the usual case, of which a common word has many thousands
	}
	if core := strings.Trim(name, "_$"); m.spelling() != core || !m.whole() {
		return false
	}
	wide := m.widen("$").spelling()
	return wide == name || wide == "$"+name || wide == "_"+name+"_" && m.language.IsProse()
}

func delimits(c byte) bool { return c != '_' && c != '-' && c != '$' }

func lastWord(text string) string {
	i := len(text)
	for i > 0 && (outline.IsWordByte(text[i-1]) || text[i-1] == '-') {
		i--
	}
	return text[i:]
}

// wordBefore is the word that a space separates from the mention.
func (m mention) wordBefore() string {
	before := strings.TrimRight(m.before(), "_")
	if !strings.HasSuffix(before, " ") {
		return ""
	}
	return lastWord(strings.TrimRight(before, " "))
}

// qualifier is the a of a.name, a::name or a#name, and whether there is such a separator.
func (m mention) qualifier() (string, bool) {
	before := strings.TrimRight(m.text[max(0, m.start-100):m.start], "_")
	for _, separator := range []string{"?.", ".", "::", "->", "#"} {
		if rest, ok := strings.CutSuffix(before, separator); ok && !strings.HasSuffix(rest, ".") {
			return lastWord(rest), separator != "#" || lastWord(rest) != ""
		}
	}
	return "", false
}

// leadsLine reports whether the mention is what a heading, a list item or a table row is about.
func (m mention) leadsLine() bool {
	return len(strings.Trim(m.before(), " \t#|*-`,")) <= 1 // a flag's short form may come first
}

func (m mention) quoted() bool {
	return m.start > 0 && m.end < len(m.text) && m.text[m.start-1] == m.text[m.end] && strings.IndexByte("\"'`", m.text[m.end]) >= 0
}

// isKey reports whether a value is given to the mention.
func (m mention) isKey() bool {
	after := strings.TrimLeft(m.text[m.end:min(len(m.text), m.end+12)], `"'? `)
	before := strings.TrimRight(m.text[max(0, m.start-3):m.start], `"'`)
	return after != "" && (after[0] == ':' || after[0] == '=') && !strings.HasPrefix(after[1:], after[:1]) && !strings.HasSuffix(before, ".")
}

func (m mention) zone() outline.Zone {
	before := m.before()
	switch {
	case m.language.IsCode():
		return m.outline().ZoneAt(m.start)
	case !m.language.IsProse() && m.role() != Doc:
		if trimmed := strings.TrimSpace(before); strings.HasPrefix(trimmed, "#") || strings.HasPrefix(trimmed, "//") || strings.Contains(before, " # ") {
			return outline.Comment
		}
	case m.proseAt(m.start).example, m.directive(), strings.Count(strings.ReplaceAll(before, "``", "`"), "`")%2 == 1,
		strings.LastIndex(before, "<code>") > strings.LastIndex(before, "</code>"):
	default:
		return outline.Prose
	}
	return outline.Literal
}

// directive reports whether the mention is the subject of a documentation generator's reference.
func (m mention) directive() bool {
	before := strings.TrimSpace(m.widen(".~").before())
	return strings.HasPrefix(before, ".. ") && strings.HasSuffix(before, "::") || before == ":::" || strings.HasPrefix(before, ":members:") ||
		strings.HasSuffix(before, ":`") && !hasAny(before[max(0, len(before)-7):], ":ref:", ":doc:", ":file:", ":term:")
}

// runs reports whether the mention is in the product's own code, or a string of it.
func (m mention) runs() bool {
	return m.language.IsCode() && m.role() == Source && m.zone() != outline.Comment && !m.outline().InTest(m.start)
}

// declaration is what the file declares at the mention, among the kinds given.
func (m mention) declaration(kinds ...outline.Kind) (outline.Decl, bool) {
	line, name := outline.LineSpan(m.text, m.start), outline.Fold(m.widen(".").spelling())
	for _, d := range m.outline().Decls {
		if line.Has(d.At) && slices.Contains(kinds, d.Kind) && (outline.Fold(d.Name) == name || outline.Fold(d.Name) == outline.Fold(m.spelling())) {
			return d, true
		}
	}
	return outline.Decl{}, false
}

func (m mention) declaresKind(kinds ...outline.Kind) bool {
	_, ok := m.declaration(kinds...)
	return ok
}

// keyOf is the key that a line of data or of an object starts with, or "".
func keyOf(line string) string {
	line = strings.TrimLeft(line, " \t-\"'[")
	if end := strings.IndexAny(line, "\"':=?] "); end > 0 && strings.ContainsAny(line[end:], ":=]") && outline.IsName(line[:end], "-.") {
		return line[:end]
	}
	return ""
}

// neighbours reads the keys around a key from the layout alone, so that it
// works on data, on literals in code, and on examples in documents alike.
func (m mention) neighbours() (parent string, siblings []string) {
	number, depth := m.lineNumber(m.start), outline.Indent(m.wholeLine())
	if keyOf(m.wholeLine()) != m.spelling() { // several keys on one line
		opened := m.before()[strings.LastIndexAny(m.before(), "{(")+1:]
		rest, _, _ := strings.Cut(m.after(), "}")
		for part := range strings.SplitSeq(opened+rest, ",") {
			siblings = append(siblings, keyOf(part))
		}
		return lastWord(strings.TrimRight(strings.TrimSuffix(m.before(), opened), "{(:=\"' ")), slices.DeleteFunc(siblings, func(s string) bool { return s == "" })
	}
	for _, step := range []int{1, -1} {
		for n := number + step; n > 0 && n > number-200 && n < number+30; n += step {
			line := m.line(n)
			if strings.TrimSpace(line) == "" {
				continue
			}
			if outline.Indent(line) < depth || line[0] == '[' || line[0] == '`' {
				if step < 0 {
					parent = lastWord(strings.TrimRight(line, "{([]:=\"' "))
				}
				break
			}
			if key := keyOf(line); outline.Indent(line) == depth && key != "" {
				siblings = append(siblings, key)
			}
		}
	}
	return parent, siblings
}

// exempt reports whether the line may name a removed thing.
func (m mention) exempt() bool {
	line := m.wholeLine()
	switch role := m.role(); {
	case role == Skipped || role == Changelog || strings.Contains(line, "devtool:allow"):
		return true
	case role == Doc && m.proseAt(m.start).inThePast():
		return true
	case role == Test || m.language == outline.Rust:
		if hasAny(line, ".not.", "toBeUndefined", "assertNot", "assert not ", " not in ", "NotContain", "assert!(!", "toBeFalsy", "doesNotMatch", "! stdout", "! stderr") {
			return true
		}
	}
	return m.zone() != outline.Code && speaksOfThePast(line)
}

// mocks reports whether the mention is part of a stand-in.
func (m mention) mocks() bool {
	const words = "mock mocks mocked mocker stub fake spy patch monkeypatch"
	if m.role() == Mock || outline.HasWord(m.wholeLine(), words) {
		return true
	}
	return m.language.IsCode() && slices.ContainsFunc(m.outline().Calls(m.start), func(c outline.Call) bool { return outline.HasWord(c.Receiver+" "+c.Name, words) })
}
