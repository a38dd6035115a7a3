package tmux

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"devtool/internal/run"
	"devtool/internal/tmux/tmuxtest"
)

func start(t *testing.T) (*tmuxtest.Server, Server) {
	t.Parallel()
	fixture := tmuxtest.New(t)
	fixture.Session("base")
	return fixture, Server{fixture.Socket}
}

func awaitFile(t *testing.T, path string) string {
	t.Helper()
	var data []byte
	tmuxtest.Eventually(t, path, func() bool {
		data, _ = os.ReadFile(path)
		return strings.HasSuffix(string(data), "\n")
	})
	return strings.TrimSuffix(string(data), "\n")
}

func TestNamesAndFoldersAreNeverFormats(t *testing.T) {
	fixture, server := start(t)
	for _, name := range []string{"#(touch ran)", "#{pane_id}", "a##b#", "#[fg=red]##[x", "end;", "~ 'q' \"é\" %Y {}"} {
		dir := filepath.Join(fixture.Dir, name)
		if err := os.Mkdir(dir, 0o700); err != nil {
			t.Fatal(err)
		}
		launch := Launch{Dir: dir, Command: []string{"sh", "-c", `printf '%s\n' "$0" >>arg; exec cat`, name}}
		pane, err := server.NewWindow(t.Context(), name, name, launch)
		if err != nil || pane.Session != name || pane.Window != name {
			t.Fatalf("%q: got session %q, window %q, %v", name, pane.Session, pane.Window, err)
		}
		awaitFile(t, filepath.Join(dir, "arg"))
		if _, err := pane.Split(t.Context(), true, launch); err != nil {
			t.Fatal(err)
		}
		tmuxtest.Eventually(t, "both panes to get "+name, func() bool { return awaitFile(t, filepath.Join(dir, "arg")) == name+"\n"+name })
	}
}

func TestALongCommandStartsWhole(t *testing.T) {
	fixture := tmuxtest.Isolate(t)
	t.Setenv("HOME", fixture.Dir)
	t.Setenv("XDG_CONFIG_HOME", fixture.Dir)
	prompt := strings.Repeat("a \"line\" with $HOME, ~ and 'é';\n  # no comment \\\n", 2000) + "."
	for _, file := range []string{"on a new server", "in a new window"} {
		launch := Launch{Dir: fixture.Dir, Command: []string{"sh", "-c", `printf '%s\n' "$0" >tmp; mv tmp "$1"; exec cat`, prompt, file}}
		if _, err := NewServer("").NewWindow(t.Context(), "s", "w", launch); err != nil {
			t.Fatal(err)
		}
		if got := awaitFile(t, filepath.Join(fixture.Dir, file)); got != prompt {
			t.Errorf("%s: got %.100q", file, got)
		}
	}
}

func TestOnePanesVariablesDoNotReachTheNext(t *testing.T) {
	fixture, server := start(t)
	for _, c := range []struct {
		file, want string
		env        []string
	}{{"first", "port=1;", []string{"TEST_PORT=1;"}}, {"second", "port=", nil}} {
		launch := Launch{Dir: fixture.Dir, Env: c.env, Command: []string{"sh", "-c", `echo "port=$TEST_PORT" >$0; exec cat`, c.file}}
		if _, err := server.NewWindow(t.Context(), "new", "", launch); err != nil {
			t.Fatal(err)
		}
		if got := awaitFile(t, filepath.Join(fixture.Dir, c.file)); got != c.want {
			t.Errorf("%s: got %q", c.file, got)
		}
	}
}

func TestAMissingFolderOrProgramStartsNothing(t *testing.T) {
	fixture, server := start(t)
	for want, launch := range map[string]Launch{
		"no such folder":     {Dir: filepath.Join(fixture.Dir, "missing")},
		"cannot run no-such": {Dir: fixture.Dir, Command: ShellCommand("no-such --flag", fixture.Dir)},
		"cannot run ./none":  {Dir: fixture.Dir, Command: []string{"./none"}},
	} {
		if _, err := server.NewWindow(t.Context(), "base", "", launch); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if panes := fixture.Run("list-panes", "-a", "-F", "#D"); panes != "%0" {
		t.Errorf("there are panes %q", panes)
	}
}

func TestAMissingPaneIsNeverAnsweredForByAnother(t *testing.T) {
	fixture, server := start(t)
	panes, err := server.List(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"%7", "", "base", "%0,1}"} {
		ref := panes[0].Ref
		ref.ID = id
		_, check := ref.Check(t.Context())
		_, paste := ref.Paste(t.Context(), []byte("x"), Guard{})
		_, split := ref.Split(t.Context(), true, Launch{Dir: t.TempDir()})
		for _, err := range []error{check, paste, split, ref.Kill(t.Context())} {
			if !errors.Is(err, ErrGone) {
				t.Errorf("%q: got %v", id, err)
			}
		}
	}
	fixture.Run("set-option", "-s", "exit-empty", "off", ";", "kill-pane", "-t", "%0")
	if _, err := panes[0].Check(t.Context()); !errors.Is(err, ErrGone) {
		t.Errorf("on an empty server: got %v", err)
	}
	if panes, err := server.List(t.Context()); len(panes) > 0 || err != nil {
		t.Errorf("on an empty server: got %v, %v", panes, err)
	}
}

func TestAnInheritedMarkIsNoMark(t *testing.T) {
	fixture, server := start(t)
	panes, _ := server.List(t.Context())
	old, err := panes[0].Marked(t.Context())
	if again, _ := panes[0].Marked(t.Context()); err != nil || old.Mark == "" || again.Mark != old.Mark {
		t.Fatalf("marked %q, then %q: %v", old.Mark, again.Mark, err)
	}
	fixture.Stop()
	if _, err := old.Check(t.Context()); !errors.Is(err, ErrNoServer) {
		t.Errorf("got %v", err)
	}
	fixture.Session("base")
	fixture.Run("set-option", "-g", markOption, old.Mark)
	for _, ref := range []Ref{old.Ref, panes[0].Ref} {
		if view, err := ref.Check(t.Context()); !errors.Is(err, ErrGone) || view.ID != old.ID || view.Mark != "" {
			t.Errorf("got %+v, %v", view, err)
		}
	}
}

func TestAGuardHoldsBackInput(t *testing.T) {
	fixture, server := start(t)
	program := filepath.Join(fixture.Dir, "a,b}#c")
	cat, _ := run.LookPath("cat")
	if err := os.Symlink(cat, program); err != nil {
		t.Fatal(err)
	}
	pane, err := server.NewWindow(t.Context(), "base", "", Launch{Dir: t.TempDir(), Command: []string{"bash", "-c", `echo; echo WAIT; exec "$0"`, program}})
	if err != nil {
		t.Fatal(err)
	}
	fixture.WaitFor(pane.ID, "WAIT")
	for _, guard := range []Guard{{Program: "vim"}, {Patterns: []string{"w[a]it"}}} {
		if view, err := pane.Paste(t.Context(), []byte("early"), guard); !errors.Is(err, ErrChanged) || !strings.Contains(view.Text, "WAIT") {
			t.Errorf("%+v: got %q, %v", guard, view.Text, err)
		}
	}
	tmuxtest.Eventually(t, "the guard to pass", func() bool {
		_, err := pane.Paste(t.Context(), []byte("late"), Guard{Program: "a,b}#c", Patterns: []string{"w[a]it", "❯|›"}, Rows: "2.0."})
		return err == nil
	})
	fixture.WaitFor(pane.ID, "WAIT\nlate")
}

func TestTheServerIsTheOneTmuxWouldPick(t *testing.T) {
	fixture := tmuxtest.Isolate(t)
	named := filepath.Join(filepath.Dir(fixture.Socket), "work")
	got := []string{NewServer("").Socket, NewServer("work").Socket, NewServer(named).Socket}
	t.Setenv("TMUX", named+",12,0")
	t.Setenv("TMUX_PANE", "%3")
	if got = append(got, NewServer("").Socket); !slices.Equal(got, []string{fixture.Socket, named, named, named}) {
		t.Errorf("got %q", got)
	}
	if ref, _ := Enclosing(); ref != (Ref{Socket: named, ID: "%3", ServerPID: 12}) {
		t.Errorf("got %+v", ref)
	}
}

func TestOnlyKeysThatTmuxKnowsAreKeys(t *testing.T) {
	for name, want := range map[string]bool{
		"C-c": true, "^c": true, "C-M-Up": true, "escape": true, "F12": true, "y": true, "é": true, "-": true, "C--": true,
		"": false, "Esc": false, "Ctrl-C": false, "C-": false, "hello": false, "\n": false,
	} {
		if IsKey(name) != want {
			t.Errorf("IsKey(%q) is %v", name, !want)
		}
	}
}
