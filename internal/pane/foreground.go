package pane

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/tmux"
)

// Foreground is the program that gets what is typed into a pane: the leader of
// its terminal's foreground process group.
type Foreground struct {
	PID  int
	Args []string // empty when they cannot be read
	// Shell is the name of an interactive shell, at its prompt or not. It is ""
	// for any other program, a shell that runs a script included.
	Shell string

	running bool // on a processor, not waiting
	line    lineState
}

// lineState is how a terminal treats its input.
type lineState struct {
	known     bool
	canonical bool // it collects whole lines
	echo      bool
	eof       byte
	unread    int
}

func (l lineState) raw() bool { return l.known && !l.canonical }

// Foreground checks the pane and says what runs in it.
func (t *Target) Foreground(ctx context.Context) (Foreground, error) {
	if err := t.Check(ctx); err != nil {
		return Foreground{}, err
	}
	return foregroundOf(ctx, t.Pane), nil
}

// foregroundOf asks the system, since tmux says "bash" of a bash script too.
func foregroundOf(ctx context.Context, p tmux.Pane) Foreground {
	f := foregroundProcess(ctx, p.PID)
	f.Shell, f.line = interactiveShell(f.Args), readLineState(p.TTY)
	return f
}

// Name is the program's name, for a message.
func (f Foreground) Name() string {
	if len(f.Args) == 0 {
		return "a program"
	}
	return strings.TrimPrefix(filepath.Base(f.Args[0]), "-") // a login shell's starts with a dash
}

// shell is what we need to know of one.
type shell struct {
	name string
	// edits says that its prompt puts the terminal in raw mode. If it is not, the
	// shell is starting, or busy with a builtin.
	edits bool
	// bare are the flags that keep it from reading its start-up files.
	bare string
}

var shells = []shell{
	{"bash", true, ""}, {"zsh", true, "-f"}, {"fish", true, "--no-config"},
	{"sh", false, ""}, {"dash", false, ""}, {"ash", false, ""}, {"ksh", false, ""}, {"mksh", false, ""},
	{"csh", false, "-f"}, {"tcsh", false, "-f"}, {"nu", true, "-n"}, {"elvish", true, ""}, {"xonsh", true, ""}, {"pwsh", true, ""},
}

func shellNamed(name string) (shell, bool) {
	i := slices.IndexFunc(shells, func(s shell) bool { return s.name == name })
	if i < 0 {
		return shell{}, false
	}
	return shells[i], true
}

// interactiveShell is the shell's name if args start one with no script and no -c.
func interactiveShell(args []string) string {
	name := Foreground{Args: args}.Name()
	if _, ok := shellNamed(name); !ok {
		return ""
	}
	for i := 1; i < len(args); i++ {
		switch arg := args[i]; {
		case slices.Contains([]string{"-o", "+o", "-O", "+O", "--rcfile", "--init-file", "--init-command"}, arg), arg == "-C" && name == "fish":
			i++ // its value is no script
		case strings.HasPrefix(arg, "--command"), !strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "+"):
			return ""
		case !strings.HasPrefix(arg, "--") && strings.Contains(arg, "c"):
			return ""
		}
	}
	return name
}

// atPrompt reports whether a shell is waiting for a command.
func (f Foreground) atPrompt() bool {
	s, ok := shellNamed(f.Shell)
	edits := s.edits && !slices.Contains(f.Args, "--noediting")
	return ok && !f.running && (!edits || !f.line.canonical)
}
