package pane

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// menuPatterns are rows of which every menu has one. tmux looks for them in the same
// step as it types, and only then is the screen worth a closer look. It gives only
// each one's first row, so the last, which earlier messages match too, cannot serve for all.
func menuPatterns() []string {
	const pointer = "(❯|›|>|▶|→)"
	return []string{`[0-9][.)] +(yes|allow|approve)`, pointer + ` *[0-9]+[.)] `, `^[^a-z0-9]*` + pointer + ` +[^ ]`}
}

// Dialog is a menu that is waiting on the screen: a request for permission, or any other question.
type Dialog struct {
	// ID tells this menu from the next one. Moving the selection keeps it.
	ID string `json:"id"`
	// Agent is whose permission dialog it is; "" for a menu that only a number can answer.
	Agent   string   `json:"agent"`
	Title   string   `json:"title"`
	Text    string   `json:"text"` // all of it, with what is being asked for
	Options []string `json:"options"`

	selected int // an index of Options, or -1
	numbered bool
	approval Approval
}

// AsksPermission reports whether it is a known agent's request, or a numbered menu with a yes in it.
func (d *Dialog) AsksPermission() bool {
	return d != nil && (d.Agent != "" || d.numbered && slices.ContainsFunc(d.Options, saysYes))
}

func (d *Dialog) id() string {
	if d == nil {
		return ""
	}
	return d.ID
}

// oneTimeAnswers are the whole labels that allow one request and nothing more.
var oneTimeAnswers = []string{"yes", "yes,proceed", "yes,allowonce", "yes,once", "yes,justthisonce", "allowonce"}

// oneTimeYes is the index of the option that says yes this one time, or -1.
func (d *Dialog) oneTimeYes() int {
	return slices.IndexFunc(d.Options, func(label string) bool {
		return slices.Contains(oneTimeAnswers, strings.TrimSuffix(squash(label), "(y)"))
	})
}

// echoes reports whether what looks like a menu is only text, as it was typed: "1. yes" and
// "2. no" on two lines are a common reply, and a slash command opens a list of completions.
func (d *Dialog) echoes(text []byte) bool {
	typed := squash(string(text))
	isTyped := func(label string) bool { return strings.Contains(typed, squash(label)) }
	allTyped := !slices.ContainsFunc(d.Options, func(label string) bool { return !isTyped(label) })
	if d.Agent != "" || d.numbered {
		return d.Agent == "" && allTyped
	}
	pointed := squash(d.Options[d.selected])
	if strings.HasPrefix(typed, "/") && strings.HasPrefix(pointed, typed) {
		return true
	}
	// A footer may have been taken for an option. A label as short as "No" could start any text.
	return strings.HasPrefix(typed, pointed) && (allTyped || len(pointed) > len("yes"))
}

// findDialog recognises a menu that waits for a choice. Rows without numbers count
// only in a program that reads single keys, since any output can be quoted with a ">".
func (r *reader) findDialog(screen []screenLine, line terminalMode) *Dialog {
	m, found := findNumberedMenu(screen)
	if !found && line.raw() {
		m, found = findPlainMenu(screen)
	}
	if !found {
		return nil
	}
	d := &Dialog{Options: m.options, selected: m.selected, numbered: m.numbered}
	title := r.readTitle(d, screen[:m.first])
	if d.Agent == "" && (d.selected < 0 || m.isInInputBox(screen)) {
		return nil // only a list
	}
	var text []string
	for _, line := range screen[dialogTop(screen, title):m.first] {
		if line.text != "" {
			text = append(text, line.text)
		}
	}
	d.Text = strings.Join(append(text, d.NumberedOptions()...), "\n")
	sum := sha256.Sum256([]byte(squash(d.Text)))
	d.ID = hex.EncodeToString(sum[:8])
	return d
}

// NumberedOptions gives each option after the number by which Choose knows it.
func (d *Dialog) NumberedOptions() (lines []string) {
	for i, label := range d.Options {
		lines = append(lines, strconv.Itoa(i+1)+". "+label)
	}
	return lines
}

func saysYes(label string) bool {
	label = squash(label)
	return strings.HasPrefix(label, "yes") || strings.HasPrefix(label, "allow") || strings.HasPrefix(label, "approve")
}

// readTitle finds the nearest known question above the options, which may be
// wrapped at any point, or else any question, and returns its line.
func (r *reader) readTitle(d *Dialog, above []screenLine) int {
	below := ""
	for i := len(above) - 1; i >= 0; i-- {
		if above[i].option().number > 0 || above[i].rule {
			break // what is further up belongs to something else
		}
		below = squash(above[i].text) + below
		asker, known := r.askerOf(below)
		if known && above[i].text != "" && slices.ContainsFunc(d.Options, saysYes) {
			d.Agent = asker.Agent
			d.approval = asker.Approval
			d.Title = question(above[i:])
			return i
		}
	}
	i := unknownTitle(above)
	d.Title = question(above[i:])
	return i
}

// unknownTitle is the start of the nearest paragraph with a question in it, or else of the last one.
func unknownTitle(above []screenLine) int {
	last := max(0, lastIndex(above, func(l screenLine) bool { return l.text != "" }))
	top := max(0, last-maxRequestLines, lastIndex(above[:last], func(l screenLine) bool { return l.rule || l.isPrompt() })+1)
	title := last
	if asked := lastIndex(above[top:], func(l screenLine) bool { return strings.Contains(l.text, "?") }); asked >= 0 {
		title = top + asked
	}
	for title > top && above[title-1].text != "" && !strings.ContainsAny(above[title-1].text, ".?:") {
		title--
	}
	return title
}

func isDecoration(r rune) bool { return !unicode.IsLetter(r) }

// question joins lines up to the first question mark that ends a sentence.
func question(lines []screenLine) string {
	var parts []string
	for _, line := range lines {
		if line.text == "" {
			break
		}
		parts = append(parts, line.text)
	}
	text := strings.TrimPrefix(strings.Join(parts, " "), "? ")
	if asked, _, found := strings.Cut(text, "? "); found {
		return asked + "?"
	}
	return text
}

// maxRequestLines is how far above its title a command is likely to reach.
const maxRequestLines = 12

// dialogTop is where the request starts: at the rule above its title, if there is one.
func dialogTop(screen []screenLine, title int) int {
	if top := lastIndex(screen[:title], func(l screenLine) bool { return l.top }); top >= 0 {
		return top
	}
	return max(0, title-maxRequestLines)
}
