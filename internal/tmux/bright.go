package tmux

import (
	"context"
	"strconv"
	"strings"
)

// CaptureBright returns the screen's rows, unjoined, with spaces for text that is dim, grey or
// in reverse. That is how programs draw a hint or a suggestion, and a cursor of their own.
func (r Ref) CaptureBright(ctx context.Context) (View, error) {
	view, err := r.do(ctx, step{then: []command{{"capture-pane", "-p", "-e", "-t", r.ID}}})
	view.Text = blankFaint(view.Text)
	return view, err
}

// keptFaint are the frames and pointers by which an input line is found, whatever their colour.
const keptFaint = "\n❯›>─│╭╮╰╯┌┐└┘"

func blankFaint(styled string) string {
	var plain strings.Builder
	var pen style
	for i, piece := range strings.Split(styled, "\x1b[") {
		if i > 0 {
			var codes string
			codes, piece, _ = strings.Cut(piece, "m")
			pen.set(strings.Split(codes, ";"))
		}
		for _, r := range piece {
			if pen != (style{}) && !strings.ContainsRune(keptFaint, r) {
				r = ' '
			}
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

// style is the ways in which text can be faint.
type style struct{ dim, grey, reverse bool }

// set applies the parameters of a Select Graphic Rendition sequence.
func (s *style) set(codes []string) {
	for len(codes) > 0 {
		code, _ := strconv.Atoi(codes[0])
		codes = codes[1:]
		switch {
		case code == 0:
			*s = style{}
		case code == 2 || code == 22:
			s.dim = code == 2
		case code == 7 || code == 27:
			s.reverse = code == 7
		case code == 38:
			s.grey, codes = takeColour(codes)
		case code == 48 || code == 58: // the background's and the underline's
			_, codes = takeColour(codes)
		case code/10 == 3 || code/10 == 9:
			s.grey = code == 90
		}
	}
}

// takeColour reads "5;N" or "2;R;G;B". Near black and near white are the usual colours of text, and not grey.
func takeColour(codes []string) (grey bool, rest []string) {
	number := func(i int) int {
		n, _ := strconv.Atoi(codes[i])
		return n
	}
	switch {
	case len(codes) >= 2 && codes[0] == "5":
		n := number(1)
		return n == 8 || n >= 240 && n <= 248, codes[2:]
	case len(codes) >= 4 && codes[0] == "2":
		darkest, lightest := min(number(1), number(2), number(3)), max(number(1), number(2), number(3))
		return lightest-darkest < 24 && darkest >= 80 && lightest <= 175, codes[4:]
	}
	return false, nil
}
