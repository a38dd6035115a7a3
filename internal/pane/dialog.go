package pane

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// dialogPattern is a row that every dialog has. tmux looks for it in the same
// step as it types, and only then is the screen worth a closer look.
const dialogPattern = `[0-9][.)] +(yes|allow|approve)`

// Dialog is a permission request that is waiting on the screen.
type Dialog struct {
	// ID tells this request from the next one. Moving the selection keeps it.
	ID string `json:"id"`
	// Agent is whose dialog it is; "" for a yes-or-no menu that we cannot answer.
	Agent   string   `json:"agent"`
	Title   string   `json:"title"`
	Text    string   `json:"text"` // all of it, with what is being asked for
	Options []string `json:"options"`

	selected int // an index of Options, or -1
	kind     dialogKind
}

func (d *Dialog) id() string {
	if d == nil {
		return ""
	}
	return d.ID
}

// approval is how an agent is told yes.
type approval int

const (
	byEnter  approval = iota // select the option, then Enter
	byLetter                 // y
	byNumber                 // the option's number
)

// dialogKind is a question that an agent asks, by its start. Escape denies each.
type dialogKind struct {
	agent, title string
	approval     approval
}

var dialogKinds = []dialogKind{
	{"claude", "Do you want to proceed?", byEnter},
	{"claude", "Do you want to make this edit to", byEnter},
	{"claude", "Do you want to create", byEnter},
	{"codex", "Would you like to run the following command?", byLetter},
	{"codex", "Would you like to make the following edits?", byLetter},
	{"copilot", "Do you want to run this command?", byNumber},
}

// oneTimeAnswers are the whole labels that allow one request and nothing more.
var oneTimeAnswers = []string{"yes", "yes,proceed", "yes,allowonce", "yes,once", "yes,justthisonce", "allowonce"}

// oneTimeYes is the index of the option that says yes this one time, or -1.
func (d *Dialog) oneTimeYes() int {
	return slices.IndexFunc(d.Options, func(label string) bool {
		return slices.Contains(oneTimeAnswers, strings.TrimSuffix(squash(label), "(y)"))
	})
}

// echoes reports whether what looks like a menu is only text, as it was typed:
// "1. yes" and "2. no" on two lines are a common reply.
func (d *Dialog) echoes(text []byte) bool {
	typed := squash(string(text))
	return d.Agent == "" && !slices.ContainsFunc(d.Options, func(label string) bool { return !strings.Contains(typed, squash(label)) })
}

// findDialog recognises a numbered menu with a yes in it that is the last thing
// on the screen. One that has output or a prompt below it is only history.
func findDialog(screen []screenLine) *Dialog {
	first := lastIndex(screen, func(l screenLine) bool { return l.option().number == 1 })
	if first < 0 {
		return nil
	}
	d := &Dialog{selected: -1}
	if !d.readOptions(screen[first:]) || !slices.ContainsFunc(d.Options, saysYes) {
		return nil
	}
	title := d.readTitle(screen[:first])
	inInputBox := first > 0 && screen[first-1].top
	if d.Agent == "" && (d.selected < 0 || inInputBox) {
		return nil // only a numbered list
	}
	var text []string
	for _, line := range screen[dialogTop(screen, title):first] {
		if line.text != "" {
			text = append(text, line.text)
		}
	}
	for i, label := range d.Options {
		text = append(text, strconv.Itoa(i+1)+". "+label)
	}
	d.Text = strings.Join(text, "\n")
	sum := sha256.Sum256([]byte(squash(d.Text)))
	d.ID = hex.EncodeToString(sum[:8])
	return d
}

// endsInMenu recognises a numbered menu with a selection, whatever it offers.
func endsInMenu(screen []screenLine) bool {
	first := lastIndex(screen, func(l screenLine) bool { return l.option().number == 1 })
	if first < 0 || first > 0 && screen[first-1].top { // a list that is being typed into an input box
		return false
	}
	menu := Dialog{selected: -1}
	return menu.readOptions(screen[first:]) && menu.selected >= 0
}

func saysYes(label string) bool {
	label = squash(label)
	return strings.HasPrefix(label, "yes") || strings.HasPrefix(label, "allow") || strings.HasPrefix(label, "approve")
}

// readOptions reports whether lines are a menu with no more than hints below it.
func (d *Dialog) readOptions(lines []screenLine) bool {
	lastOption := lastIndex(lines, func(l screenLine) bool { return l.option().number > 0 })
	var open option // the one whose label may go on
	for i, line := range lines {
		o := line.option()
		switch {
		case o.number == len(d.Options)+1:
			if o.selected {
				d.selected = len(d.Options)
			}
			d.Options = append(d.Options, o.label)
			open = o
		case line.text == "":
			open = option{}
		case open.number > 0 && (line.indent > open.column || i < lastOption):
			d.Options[len(d.Options)-1] += " " + line.text
		case line.isPrompt(), line.indent == 0 && !line.isKeyHint():
			return false
		default:
			open = option{}
		}
	}
	return len(d.Options) >= 2
}

// readTitle finds the nearest known question above the options, which may be
// wrapped at any point, and returns its line.
func (d *Dialog) readTitle(above []screenLine) int {
	below := ""
	for i := len(above) - 1; i >= 0; i-- {
		if above[i].option().number > 0 || above[i].rule {
			break // what is further up belongs to something else
		}
		below = squash(above[i].text) + below
		if kind, ok := kindStarting(below); ok && above[i].text != "" {
			d.kind = kind
			d.Agent = kind.agent
			d.Title = question(above[i:])
			return i
		}
	}
	i := max(0, lastIndex(above, func(l screenLine) bool { return l.text != "" }))
	d.Title = question(above[i:])
	return i
}

// kindStarting finds the known question with which squashed text starts.
func kindStarting(text string) (dialogKind, bool) {
	text = strings.TrimLeftFunc(text, isDecoration)
	for _, kind := range dialogKinds {
		if strings.HasPrefix(text, squash(kind.title)) {
			return kind, true
		}
	}
	return dialogKind{}, false
}

func isDecoration(r rune) bool { return !unicode.IsLetter(r) }

// question joins lines up to the first that ends with a question mark.
func question(lines []screenLine) string {
	var parts []string
	for _, line := range lines {
		if line.text == "" {
			break
		}
		parts = append(parts, line.text)
		if strings.HasSuffix(line.text, "?") {
			break
		}
	}
	return strings.Join(parts, " ")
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
