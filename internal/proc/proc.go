// Package proc reads the system's table of running processes, to tell what is
// really running in a terminal. It starts nothing and signals nothing.
package proc

import (
	"path/filepath"
	"slices"
	"strings"
)

// ID names one process for good: a pid alone is reused.
type ID struct {
	PID     int   `json:"pid"`
	Started int64 `json:"started"` // in the system's own unit; only ever compared
}

// Info describes a running process.
type Info struct {
	ID
	Parent     int
	Group      int
	Foreground int // the group that reads its terminal; 0 or less without one
	Args       []string
}

// Find describes the process with that pid. A zombie counts as gone.
func Find(pid int) (Info, bool) {
	if pid <= 0 {
		return Info{}, false
	}
	return find(pid)
}

// Running describes the process, if it is still that one.
func (id ID) Running() (Info, bool) {
	info, ok := Find(id.PID)
	return info, ok && info.ID == id
}

// Members lists a process group, oldest first.
func Members(group int) []Info {
	var members []Info
	for _, pid := range candidates(group) {
		if info, ok := Find(pid); ok && info.Group == group {
			members = append(members, info)
		}
	}
	slices.SortStableFunc(members, func(a, b Info) int { return int(a.Started - b.Started) })
	return members
}

// Name is the program's name, without a login shell's dash.
func (i Info) Name() string {
	if len(i.Args) == 0 {
		return ""
	}
	return strings.TrimPrefix(filepath.Base(i.Args[0]), "-")
}

// IsShell reports whether the program is a shell, whatever it was told to do.
func (i Info) IsShell() bool {
	return slices.Contains([]string{
		"sh", "ash", "dash", "bash", "zsh", "fish", "ksh", "mksh", "csh", "tcsh", "nu", "elvish", "xonsh", "pwsh",
	}, i.Name())
}

// ReadsCommands reports whether it is a shell that runs whatever is typed, as
// opposed to one that is running a script.
func (i Info) ReadsCommands() bool {
	if !i.IsShell() {
		return false
	}
	takeValues := []string{"-o", "+o", "-O", "-C", "--rcfile", "--init-file", "--init-command"}
	for args := i.Args[1:]; len(args) > 0; args = args[1:] {
		switch arg := args[0]; {
		case slices.Contains(takeValues, arg) && len(args) > 1:
			args = args[1:]
		case arg == "-s": // what follows are parameters, not a script
			return true
		case !strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "+"): // a script, or the command of -c
			return false
		}
	}
	return true
}
