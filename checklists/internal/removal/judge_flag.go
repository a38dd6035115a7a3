package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/outline"
)

// judgeFlag judges a flag. While another subcommand has it, only its old subcommand's lines count.
func (a *analysis) judgeFlag(t *Thing) (bool, judgement) {
	if t.Borrowed || outline.OneOf(t.Name, "help version") {
		return false, nil
	}
	elsewhere, everywhere := flagSurvives(t)
	switch {
	case everywhere:
		return false, nil
	case outline.Detect(t.Path, "") == outline.Shell || a.Role(t.Path) == Wiring: // a script's own
		return true, func(m mention) certainty {
			return when(m.isFlag(t.Name) && (m.path == t.Path || strings.Contains(m.before(), path.Base(t.Path))), certain)
		}
	case elsewhere:
		return true, func(m mention) certainty {
			if !m.isFlag(t.Name) || m.role() == Source || m.zone() != outline.Literal {
				return unrelated
			}
			invoked := outline.Mentions(m.before(), t.Owner) && a.namesProgram(m.before())
			return when(invoked || m.role() == Doc && m.leadsLine() && m.proseAt(m.start).about(t.Owner), certain)
		}
	}
	used := distinctive(t.Name) && t.some(func(m mention) bool { return m.identifier() && m.runs() })
	return true, func(m mention) certainty {
		if m.isFlag(t.Name) {
			return when(a.ownCommand(m), a.withDashes(t, m))
		}
		if !m.identifier() {
			return unrelated
		}
		return max(a.withoutDashes(t, m), when(!used && distinctive(m.spelling()) && !m.language.IsCode() && m.zone() == outline.Literal, surely(m.role() != Wiring && (m.quoted() || m.isKey()))))
	}
}

func (m mention) isFlag(name string) bool {
	return m.spelling() == name && m.widen("-").spelling() == "--"+name
}

// flagSurvives reports whether another subcommand has the flag, and whether its own may still.
func flagSurvives(t *Thing) (elsewhere, everywhere bool) {
	for _, m := range t.mentions {
		plausible := m.quoted() || m.preceded("-") || distinctive(t.Name) || m.language == outline.Rust
		if !plausible || !m.identifier() || m.role() != Source && m.language != outline.Shell {
			continue
		}
		d, declared := m.declaration(outline.Flag)
		switch {
		case declared && !d.Borrowed && !completes(m):
			if elsewhere = true; t.Owner == "" || d.Owner == "" || d.Owner == t.Owner {
				return true, true
			}
		case declared || !m.runs() || m.spelling() != t.Name:
		case m.isNew(m.start) && !speaksOfThePast(m.wholeLine()), distinctive(t.Name) && m.quoted():
			return true, true // perhaps declared in a way that we do not know
		}
	}
	return elsewhere, false
}

// withDashes judges --name.
func (a *analysis) withDashes(t *Thing, m mention) certainty {
	if m.runs() { // a message that advises it, or else an argument for another program
		return surely(distinctive(t.Name) && strings.Contains(m.outline().StringAt(m.start), " "))
	}
	invoked := a.namesProgram(m.before()) || outline.Mentions(m.before(), t.Owner)
	return surely(invoked || completes(m) || distinctive(t.Name) && m.role() != Wiring || m.role() == Doc && m.leadsLine())
}

// withoutDashes judges the name in a completion script, a manual page, or code that reads the flag.
func (a *analysis) withoutDashes(t *Thing, m mention) certainty {
	if m.quoted() && m.runs() {
		d, ok := m.declaration(outline.Flag)
		return when(ok && d.Borrowed, certain)
	}
	completed := completes(m) && (m.wordBefore() == "-l" || distinctive(t.Name))
	return when(m.spelling() == t.Name && (completed || m.preceded(`\-\-`) || m.preceded(" -") && a.namesProgram(m.before())), certain)
}

// ownCommand reports whether the command line that holds a flag may be this project's.
func (a *analysis) ownCommand(m mention) bool {
	before := strings.TrimRight(m.before(), "-")
	for n := m.lineNumber(m.start) - 1; strings.HasSuffix(m.line(n), `\`); n-- {
		before = m.line(n) + " " + before
	}
	words := strings.FieldsFunc(before, func(r rune) bool { return strings.ContainsRune(" \t\"'`,()[]=", r) })
	for _, word := range slices.Backward(words) {
		if word == "--" || a.project.isCalled(path.Base(word)) {
			return true
		}
		if outline.OneOf(word, commonPrograms) && m.zone() != outline.Prose {
			return false
		}
	}
	return true
}

func (a *analysis) namesProgram(text string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r > 127 || !outline.IsWordByte(byte(r)) && r != '-' }), a.project.isCalled)
}

func completes(m mention) bool {
	return outline.HasWord(m.path, "completion completions complete autocomplete") && !m.language.IsCode() || hasAny(m.wholeLine(), "complete -c", "compgen ")
}
