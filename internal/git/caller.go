package git

import (
	"os"
	"slices"
	"strings"

	"devtool/internal/proc"
)

// Call is a running git command. Git tells hooks and filters nothing of it, so
// it is read from the table of processes.
type Call struct {
	Command string // such as "commit"
	Args    []string
}

// CallOf reads a process as a git command.
func CallOf(process proc.Info) (call Call, isGit bool) {
	if command, dashed := strings.CutPrefix(process.Name(), "git-"); dashed {
		return Call{command, process.Args[1:]}, true
	}
	if process.Name() != "git" {
		return Call{}, false
	}
	return ParseCall(process.Args[1:]), true
}

// ParseCall passes over git's own options.
func ParseCall(args []string) Call {
	withValue := []string{"-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source"}
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if slices.Contains(withValue, args[0]) && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	if len(args) == 0 {
		return Call{}
	}
	return Call{args[0], args[1:]}
}

// CanSeeCalls reports whether this system shows us other processes.
func CanSeeCalls() bool {
	_, visible := proc.Find(os.Getpid())
	return visible
}

// FilterCall is the command that started us as its filter, or the zero Call.
// It looks no further than git's shell: a git above that one is another command.
func FilterCall() Call {
	process, _ := proc.Find(os.Getppid())
	for process.IsShell() {
		process, _ = proc.Find(process.Parent)
	}
	call, _ := CallOf(process)
	return call
}

// WritesWorkingFiles reports whether all that the command smudges goes into the
// worktree. Git also smudges for archive, cat-file, difftool and textconv, so a
// command that is not known here is taken for one of those.
func (c Call) WritesWorkingFiles() bool {
	switch c.Command {
	case "checkout", "switch", "restore", "reset", "read-tree", "sparse-checkout", "mv",
		"merge", "merge-recursive", "merge-subtree", "pull", "rebase", "cherry-pick", "revert", "am", "apply":
		return true
	case "stash":
		return len(c.Args) == 0 || c.Args[0] != "show" && c.Args[0] != "list"
	case "checkout-index":
		return !slices.ContainsFunc(c.Args, writesElsewhere)
	}
	return false
}

// writesElsewhere knows the options of checkout-index, however they are abbreviated.
func writesElsewhere(arg string) bool {
	option, _, _ := strings.Cut(arg, "=")
	return len(option) > len("--") && slices.ContainsFunc([]string{"--prefix", "--temp", "--stage"}, func(full string) bool {
		return strings.HasPrefix(full, option)
	})
}
