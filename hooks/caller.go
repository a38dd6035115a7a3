package hooks

import (
	"os"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/proc"
)

// CommitFlags is what a hook needs to know of the `git commit` that runs it.
type CommitFlags struct {
	Amend, AllowEmpty, NoVerify bool
}

// CallingCommit reads the flags from the nearest git among our ancestors: git
// tells a hook none of them. Where processes cannot be read, all are false.
func CallingCommit() CommitFlags {
	process, call, found := callingGit()
	if !found {
		return CommitFlags{}
	}
	flags := parseCommit(call).CommitFlags
	// A revert or a cherry-pick that opens the editor runs `git commit -n` itself.
	parent, _ := proc.Find(process.Parent)
	outer, _ := git.CallOf(parent)
	if slices.Contains([]string{"revert", "cherry-pick", "rebase"}, outer.Command) {
		flags.NoVerify = false
	}
	return flags
}

// callingGit finds the nearest git among our ancestors.
func callingGit() (process proc.Info, call git.Call, found bool) {
	const farthest = 16 // hook managers put several processes in between
	pid := os.Getppid()
	for range farthest {
		process, found = proc.Find(pid)
		if !found {
			break
		}
		if call, isGit := git.CallOf(process); isGit {
			return process, call, true
		}
		pid = process.Parent
	}
	return proc.Info{}, git.Call{}, false
}

// commitCall is the arguments of a `git commit`.
type commitCall struct {
	CommitFlags
	paragraphs []string // from each -m
}

// message is what git usually makes of the paragraphs. Trailers and tidying may change it.
func (c commitCall) message() string {
	var lines []string
	for _, paragraph := range c.paragraphs {
		lines = append(lines, strings.TrimRight(paragraph, "\n")+"\n")
	}
	return strings.Join(lines, "\n")
}

// commitOptionsWithValue are the long options that take the next argument.
var commitOptionsWithValue = []string{
	"--message", "--file", "--author", "--date", "--template", "--reuse-message", "--reedit-message",
	"--fixup", "--squash", "--cleanup", "--trailer",
}

func parseCommit(call git.Call) (commit commitCall) {
	if call.Command != "commit" {
		return commit
	}
	for args := call.Args; len(args) > 0 && args[0] != "--"; {
		arg := args[0]
		args = args[1:]
		abbreviates := func(option string) bool { return len(arg) > len("--a") && strings.HasPrefix(option, arg) }
		var isMessage, valueFollows bool
		var value string
		switch {
		case abbreviates("--amend"):
			commit.Amend = true
		case arg == "--allow-empty":
			commit.AllowEmpty = true
		case abbreviates("--no-verify") && len(arg) > len("--no-ver"), arg == "--verify":
			commit.NoVerify = arg != "--verify"
		case slices.ContainsFunc(commitOptionsWithValue, abbreviates):
			isMessage, valueFollows = abbreviates("--message"), true
		case strings.HasPrefix(arg, "--"):
			value, isMessage = strings.CutPrefix(arg, "--message=")
		case strings.HasPrefix(arg, "-"):
			switches, rest := splitBundle(arg)
			commit.NoVerify = commit.NoVerify || strings.Contains(switches, "n")
			value, isMessage = strings.CutPrefix(rest, "m")
			valueFollows = len(rest) == 1 && rest != "S" && rest != "u" // those two never take the next
		}
		if valueFollows && len(args) > 0 {
			value, args = args[0], args[1:]
		}
		if isMessage {
			commit.paragraphs = append(commit.paragraphs, value)
		}
	}
	return commit
}

// splitBundle cuts short options such as -anm before the first that takes a value.
// That one takes the rest of the bundle, or else the next argument.
func splitBundle(bundle string) (switches, rest string) {
	end := strings.IndexAny(bundle, "mFCctSu")
	if end < 0 {
		return bundle, ""
	}
	return bundle[:end], bundle[end:]
}

// ParsePush reads a pre-push hook's input: what each ref will be at the remote,
// and what it is there now. New and deleted refs have only one of the two.
func ParsePush(input string) (send, has []git.ID, err error) {
	for line := range strings.Lines(input) {
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		if len(fields) < 4 { // the local name may be an expression with spaces
			return nil, nil, errs.Errorf("the input is not what git gives a pre-push hook").
				WithHint("each line must be LOCAL-REF LOCAL-ID REMOTE-REF REMOTE-ID")
		}
		if id := git.ID(fields[len(fields)-3]); !id.Missing() {
			send = append(send, id)
		}
		if id := git.ID(fields[len(fields)-1]); !id.Missing() {
			has = append(has, id)
		}
	}
	return send, has, nil
}
