package pane

import (
	"cmp"
	"slices"

	"devtool/internal/proc"
	"devtool/internal/tmux"
)

// Foreground is the program that gets what is typed into a pane: the oldest
// member of its terminal's foreground process group.
type Foreground struct {
	proc.Info // zero when it cannot be read
	// Shell is the name of an interactive shell, at its prompt or not. It is ""
	// for any other program, a shell that runs a script included.
	Shell string

	busy bool
	line terminalMode
}

// terminalMode is how a terminal treats its input.
type terminalMode struct {
	known     bool
	canonical bool // it collects whole lines
	echo      bool
	eof       byte
	unread    int
}

func (l terminalMode) raw() bool { return l.known && !l.canonical }

// foregroundOf asks the system, since tmux says "bash" of a bash script too.
func foregroundOf(p tmux.Pane) Foreground {
	f := Foreground{line: readTerminalMode(p.TTY)}
	root, _ := proc.Find(p.PID)
	f.Info = oldestMember(root.Foreground)
	if f.ReadsCommands() {
		f.Shell = f.Name()
		f.busy = proc.Busy(f.PID)
	}
	return f
}

// oldestMember is a process group's leader or, as a pipeline outlives that, the next.
func oldestMember(group int) proc.Info {
	leader, found := proc.Find(group)
	if found || group <= 0 {
		return leader
	}
	if members := proc.Members(group); len(members) > 0 {
		return members[0]
	}
	return proc.Info{}
}

// Name is the program's name, for a message.
func (f Foreground) Name() string { return cmp.Or(f.Info.Name(), "a program") }

// shell is what we need to know of one. The zero value suits a plain sh.
type shell struct {
	name string
	// edits says that its prompt puts the terminal in raw mode. If it is not, the
	// shell is starting, or busy with a builtin.
	edits bool
	// clears is how often C-u is pressed to empty its input: some take a line at a time.
	clears int
	// bare is the flag that keeps a copy of it from reading start-up files.
	bare string
}

var shells = []shell{
	{name: "bash", edits: true},
	{name: "zsh", edits: true, clears: 64, bare: "-f"},
	{name: "fish", edits: true, clears: 64, bare: "--no-config"},
}

func (f Foreground) shell() shell {
	if i := slices.IndexFunc(shells, func(s shell) bool { return s.name == f.Shell }); i >= 0 {
		return shells[i]
	}
	return shell{}
}

// atPrompt reports whether a shell is waiting for a command.
func (f Foreground) atPrompt() bool {
	if f.Shell == "" || f.busy || f.line.unread > 0 {
		return false
	}
	editsLines := f.shell().edits && !slices.Contains(f.Args, "--noediting")
	return !editsLines || !f.line.canonical
}
