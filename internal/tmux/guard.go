package tmux

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"devtool/internal/run"
)

// The reasons why a guarded call did nothing.
var (
	ErrGone     = errors.New("the pane is gone")
	ErrInputOff = errors.New("the pane's input is switched off")
	ErrChanged  = errors.New("the pane changed")
)

// MayHaveRun reports whether a guarded call that failed with err may have acted all the same.
func MayHaveRun(err error) bool {
	return !failedWith(err, "error connecting") && !slices.ContainsFunc(
		[]error{ErrGone, ErrInputOff, ErrChanged, ErrNoServer, run.ErrNotFound},
		func(certain error) bool { return errors.Is(err, certain) })
}

// View is a pane and its text at one moment.
type View struct {
	Pane
	Program string // the foreground program's name
	Dir     string // and its folder
	Rows    string // for each of Guard.Patterns, the first row of the screen that matches, from 1; 0 for none
	Text    string // wrapped lines are joined
}

// Guard is what must still hold when input goes to a pane, besides its being
// the same one and alive.
type Guard struct {
	Program string // View.Program, or "" for any
	// Patterns are extended regular expressions without any of #,:{} that ignore case.
	Patterns []string
	Rows     string // View.Rows, or "" for no match at all
}

// search is the format that gives View.Rows.
func (g Guard) search() string {
	var format string
	for _, pattern := range g.Patterns {
		format += "#{C/ri:" + pattern + "}."
	}
	return format
}

func (g Guard) conditions() []string {
	rows := cmp.Or(g.Rows, strings.Repeat("0.", len(g.Patterns)))
	conditions := []string{equals("#{pane_input_off}", "0"), equals(g.search(), rows)}
	if g.Program != "" {
		name := strings.NewReplacer("#", "##", ",", "#,", "}", "#}").Replace(g.Program)
		conditions = append(conditions, equals("#{pane_current_command}", name))
	}
	return conditions
}

// step is one guarded call.
type step struct {
	guard      *Guard // nil when nothing is typed
	evenIfDead bool   // it only needs the pane to be the same one
	input      []byte
	first      []command // run before the check
	then       []command
	otherwise  []command
}

// columns start with whether the step was done, which commands writes itself.
func (v *View) columns(done *bool, guard *Guard) []column {
	if guard == nil {
		guard = &Guard{}
	}
	return append([]column{flag("l:1", done)}, append(v.Pane.columns(),
		text("pane_current_command", &v.Program), text("pane_current_path", &v.Dir), column{guard.search(), func(rows string) { v.Rows = rows }})...)
}

// commands checks and acts in one go: the server runs nothing in between. It
// exits 0 either way, so each branch reports which it is.
func (s step) commands(r Ref) []command {
	conditions := r.alive()
	if s.evenIfDead {
		conditions = r.identity()
	}
	if s.guard != nil {
		conditions = append(conditions, s.guard.conditions()...)
	}
	details := format(new(View).columns(nil, s.guard)[1:])
	report := func(done string) command {
		return command{"display-message", "-p", "-t", r.ID, separator() + done + separator() + details}
	}
	return append(s.first, command{"if-shell", "-F", "-t", r.ID, all(conditions),
		script(append(s.then, report("1"))), script(append(s.otherwise, report("0")))})
}

// read takes one step's answer from the start of out.
func (s step) read(r Ref, out string) (view View, rest string, err error) {
	var done bool
	view.Socket = r.Socket
	view.Text, rest, _ = strings.Cut(out, separator())
	if rest, err = scan(rest, view.columns(&done, s.guard)); err != nil {
		return View{}, "", unexpected(out)
	}
	switch {
	case done:
		return view, rest, nil
	case view.ID != r.ID: // for a missing pane tmux answers about another, or none
		return View{}, rest, ErrGone
	case !view.Is(r) || view.Dead:
		return view, rest, ErrGone
	case view.InputOff:
		return view, rest, ErrInputOff
	}
	return view, rest, ErrChanged
}

func (r Ref) do(ctx context.Context, s step) (View, error) {
	if !r.wellFormed() {
		return View{}, ErrGone
	}
	var out string
	var err error
	server := Server{r.Socket}
	if s.guard == nil {
		out, err = server.query(ctx, s.commands(r)...)
	} else {
		out, err = server.run(ctx, s.input, s.commands(r)...)
	}
	if err != nil {
		return View{}, err
	}
	view, _, err := s.read(r, out)
	return view, err
}

// Check returns the pane without its text, or ErrGone. With ErrGone the view is
// of the pane that has the id now, if there is one.
func (r Ref) Check(ctx context.Context) (View, error) { return r.look(ctx, step{}) }

// look does a step that changes nothing, and makes sure that a dead pane comes with its status.
func (r Ref) look(ctx context.Context, s step) (View, error) {
	view, err := r.do(ctx, s)
	if !view.isUnreaped() {
		return view, err
	}
	Server{r.Socket}.reap(ctx)
	return r.do(ctx, s)
}

// Kill closes the pane, also one that remain-on-exit keeps.
func (r Ref) Kill(ctx context.Context) error {
	if !r.wellFormed() {
		return ErrGone
	}
	// Not a step: the server may be gone before it could report.
	out, err := Server{r.Socket}.query(ctx, command{"if-shell", "-F", "-t", r.ID, all(r.identity()),
		script([]command{{"kill-pane", "-t", r.ID}}), script([]command{{"display-message", "-p", "gone"}})})
	if err == nil && out != "" {
		return ErrGone
	}
	return err
}
