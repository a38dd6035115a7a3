package pane

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// menu is a list of options that is the last thing on a screen. One that has output
// or a prompt below it is only history.
type menu struct {
	first    int // the screen's line of the first option
	options  []string
	selected int // an index of options, or -1
	numbered bool
}

// findNumberedMenu reads "1. Yes", "2. No" and so on, with no more than hints below.
func findNumberedMenu(screen []screenLine) (menu, bool) {
	m := menu{first: lastIndex(screen, func(l screenLine) bool { return l.option().number == 1 }), selected: -1, numbered: true}
	if m.first < 0 {
		return m, false
	}
	lines := screen[m.first:]
	lastOption := lastIndex(lines, func(l screenLine) bool { return l.option().number > 0 })
	var open option // the one whose label may go on
	for i, line := range lines {
		o := line.option()
		switch {
		case o.number == len(m.options)+1:
			if o.selected {
				m.selected = len(m.options)
			}
			m.options = append(m.options, o.label)
			open = o
		case line.text == "":
			open = option{}
		case open.number > 0 && (line.indent > open.column || i < lastOption):
			m.options[len(m.options)-1] += " " + line.text
		case line.endsMenu():
			return m, false
		default:
			open = option{}
		}
	}
	return m, len(m.options) >= 2
}

func (l screenLine) endsMenu() bool {
	return l.isPrompt() || l.text != "" && l.indent == 0 && !l.isKeyHint()
}

// findPlainMenu reads rows without numbers: one has a pointer, and the others line up with its label.
func findPlainMenu(screen []screenLine) (menu, bool) {
	pointed := lastIndex(screen, func(l screenLine) bool { return l.pointedLabel() != "" })
	if pointed < 0 {
		return menu{}, false
	}
	label := screen[pointed].pointedLabel()
	column := screen[pointed].indent + utf8.RuneCountInString(screen[pointed].text) - utf8.RuneCountInString(label)
	isRow := func(l screenLine) bool { return l.text != "" && l.indent >= column && !l.isFooter() }
	first, end := pointed, pointed+1
	for first > 0 && isRow(screen[first-1]) && !strings.HasSuffix(screen[first-1].text, "?") {
		first--
	}
	for end < len(screen) && isRow(screen[end]) {
		end++
	}
	for first < pointed && screen[first].indent > column {
		first++
	}
	m := menu{first: first}
	for i := first; i < end; i++ {
		switch {
		case i == pointed:
			m.selected = len(m.options)
			m.options = append(m.options, label)
		case screen[i].indent == column:
			m.options = append(m.options, screen[i].text)
		default: // a description, or the rest of a label
			m.options[len(m.options)-1] += " " + screen[i].text
		}
	}
	return m, len(m.options) >= 2 && suitsMenu(screen[end:])
}

// suitsMenu tells what is below a menu from what is below an input line with several lines typed into it.
func suitsMenu(below []screenLine) bool {
	if slices.ContainsFunc(below, screenLine.endsMenu) {
		return false
	}
	isBare := !slices.ContainsFunc(below, func(l screenLine) bool { return l.text != "" })
	return isBare || slices.ContainsFunc(below, screenLine.tellsHowToChoose)
}

// isInInputBox reports whether the options are only text that is being typed between an agent's two rules.
func (m menu) isInInputBox(screen []screenLine) bool {
	return m.first > 0 && screen[m.first-1].top
}

// pointedLabel is what follows a pointer and a space, or "".
func (l screenLine) pointedLabel() string {
	pointer, label, _ := strings.Cut(l.text, " ")
	if utf8.RuneCountInString(pointer) != 1 || !strings.Contains(pointers, pointer) {
		return ""
	}
	return strings.TrimSpace(label)
}

func (l screenLine) tellsHowToChoose() bool {
	return l.hasAnyWord("enter", "select", "confirm", "navigate", "arrow") || strings.Contains(l.text, "↑")
}

// isFooter recognises the hints that an agent puts directly below a menu or its input line.
func (l screenLine) isFooter() bool {
	text := strings.ToLower(l.text)
	return slices.ContainsFunc([]string{" · ", "enter to ", "esc to ", "for shortcuts", "↑"}, func(sign string) bool {
		return strings.Contains(text, sign)
	})
}
