package pane

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// splitLines gives a capture's lines without the padding that a terminal adds:
// spaces at their ends, and the empty rows below the last.
func splitLines(text string) []string {
	text = strings.TrimRight(text, " \n")
	if text == "" {
		return nil
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return lines
}

// screenLine is a line without the frame that an agent draws around it.
type screenLine struct {
	text   string
	indent int  // the columns before text, frame included
	rule   bool // it is only a horizontal line
	top    bool // a rule that can open a dialog: not dashed, not inside a frame, not a box's bottom
}

// isFrame takes Unicode's box-drawing and block characters, and their ASCII stand-in.
func isFrame(r rune) bool { return unicode.IsSpace(r) || r >= '─' && r <= '▟' || r == '|' }

func parseScreen(text string) []screenLine {
	var screen []screenLine
	for _, line := range splitLines(text) {
		inner := strings.TrimLeftFunc(line, isFrame)
		l := screenLine{text: strings.TrimRightFunc(inner, isFrame), indent: utf8.RuneCountInString(line[:len(line)-len(inner)])}
		if l.text == "" && strings.Contains(line, "──") {
			first, _ := utf8.DecodeRuneInString(strings.TrimSpace(line))
			l.rule = first != '│'
			l.top = strings.ContainsRune("╭┌─", first)
		}
		screen = append(screen, l)
	}
	return screen
}

// pointers mark a menu's selection.
const pointers = "❯›>▶→"

// option is a line such as "❯ 2. No".
type option struct {
	number   int // 0 for any other line
	column   int // where the number stands
	label    string
	selected bool
}

func (l screenLine) option() option {
	text := strings.TrimSpace(strings.TrimLeft(l.text, pointers))
	marker, label, _ := strings.Cut(text, " ")
	number := optionNumber(marker)
	if label == "" || number == 0 {
		return option{}
	}
	pointerWidth := utf8.RuneCountInString(l.text) - utf8.RuneCountInString(text)
	return option{number: number, column: l.indent + pointerWidth, label: strings.TrimSpace(label), selected: pointerWidth > 0}
}

// optionNumber reads "1." to "99.", and "1)" to "99)". Anything else is 0.
func optionNumber(word string) int {
	digits := strings.TrimRight(word, ".)")
	number, err := strconv.ParseUint(digits, 10, 0)
	if err != nil || len(word) != len(digits)+1 || len(digits) > 2 {
		return 0
	}
	return int(number)
}

// isPrompt recognises the input line of an agent or a REPL.
func (l screenLine) isPrompt() bool {
	rest := strings.TrimLeft(l.text, "❯›>")
	first, _ := utf8.DecodeRuneInString(rest)
	return rest != l.text && (rest == "" || unicode.IsSpace(first))
}

// isKeyHint recognises a footer such as "Esc to cancel", or a wrapped piece of one.
func (l screenLine) isKeyHint() bool {
	return l.hasAnyWord("esc", "enter", "tab", "ctrl", "cancel", "confirm", "navigate", "amend") || l.tellsHowToChoose()
}

func (l screenLine) hasAnyWord(wanted ...string) bool {
	words := strings.FieldsFunc(strings.ToLower(l.text), isDecoration)
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
}

// squash drops case and spacing, so that text compares equal however it was wrapped.
func squash(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }

func lastIndex(lines []screenLine, is func(screenLine) bool) int {
	for i, line := range slices.Backward(lines) {
		if is(line) {
			return i
		}
	}
	return -1
}
