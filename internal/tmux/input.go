package tmux

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// PasteEnd ends a bracketed paste, also when it is part of the text.
const PasteEnd = "\x1b[201~"

// pastesRaw is true before tmux 3.7, which spells out control characters unless
// given a flag that earlier versions reject.
const pastesRaw = `#{m/r:^(next-)?3[.][0-6]([^0-9]|$),#{version}}`

// Paste delivers text byte for byte, in brackets if the program asked for them.
// The view holds the screen as it was before, also when the guard fails.
func (r Ref) Paste(ctx context.Context, text []byte, guard Guard) (View, error) {
	return r.paste(ctx, text, guard, "-drp")
}

// Type is Paste without brackets, so that the program takes the bytes for keys.
func (r Ref) Type(ctx context.Context, text []byte, guard Guard) (View, error) {
	return r.paste(ctx, text, guard, "-dr")
}

// paste does what send-keys cannot: that reads words as key names, drops a final
// ";", stops at 16 KB and reaches every pane under synchronize-panes.
func (r Ref) paste(ctx context.Context, text []byte, guard Guard, flags string) (View, error) {
	if len(text) == 0 { // tmux makes no empty buffer
		return r.do(ctx, r.input(guard))
	}
	buffer := "devtool-" + rand.Text() // parallel sends would overwrite a shared one
	paste := func(flags string) string { return script([]command{{"paste-buffer", flags, "-b", buffer, "-t", r.ID}}) }
	s := r.input(guard, command{"if-shell", "-F", pastesRaw, paste(flags), paste(flags + "S")})
	s.input = text
	s.first = []command{{"load-buffer", "-b", buffer, "-"}}
	s.otherwise = append(s.otherwise, command{"delete-buffer", "-b", buffer})
	return r.do(ctx, s)
}

// input leaves copy mode first, which would swallow keys and strip brackets.
func (r Ref) input(guard Guard, commands ...command) step {
	return step{
		guard:     &guard,
		then:      slices.Concat(r.capture(0).then, []command{{"copy-mode", "-q", "-t", r.ID}}, commands),
		otherwise: []command{{"if-shell", "-F", "-t", r.ID, all(r.identity()), script(r.capture(0).then)}},
	}
}

// Press presses keys, which must pass IsKey, in this pane alone.
func (r Ref) Press(ctx context.Context, keys []string, guard Guard) (View, error) {
	const option = "synchronize-panes"
	own, err := r.do(ctx, step{then: []command{{"show-options", "-pqv", "-t", r.ID, option}}})
	if err != nil {
		return own, err
	}
	restore := command{"set-option", "-pu", "-t", r.ID, option}
	if value := strings.TrimSpace(own.Text); value != "" {
		restore = command{"set-option", "-p", "-t", r.ID, option, value}
	}
	return r.do(ctx, r.input(guard,
		command{"set-option", "-p", "-t", r.ID, option, "off"},
		append(command{"send-keys", "-t", r.ID, "--"}, keys...),
		restore))
}

const keyNames = "enter escape tab btab space bspace up down left right home end " +
	"ic insert dc delete npage pagedown pgdn ppage pageup pgup f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"

// IsKey reports whether tmux knows name as a key. It would type any other as text.
func IsKey(name string) bool {
	name = strings.ToLower(name)
	// Take the modifiers off: ^, C-, M- and S-.
	if len(name) > 1 {
		name = strings.TrimPrefix(name, "^")
	}
	for len(name) > 2 && name[1] == '-' && strings.ContainsAny(name[:1], "cms") {
		name = name[2:]
	}
	if r, size := utf8.DecodeRuneInString(name); size == len(name) {
		return r != utf8.RuneError && unicode.IsPrint(r)
	}
	return slices.Contains(strings.Fields(keyNames), name)
}
