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
	const farthest = 16 // hook managers put several processes in between
	for pid, n := os.Getppid(), 0; n < farthest; n++ {
		process, ok := proc.Find(pid)
		if !ok {
			break
		}
		if call, isGit := git.CallOf(process); isGit {
			flags := parseCommit(call)
			// A revert or a cherry-pick that opens the editor runs `git commit -n` itself.
			parent, _ := proc.Find(process.Parent)
			outer, _ := git.CallOf(parent)
			if slices.Contains([]string{"revert", "cherry-pick", "rebase"}, outer.Command) {
				flags.NoVerify = false
			}
			return flags
		}
		pid = process.Parent
	}
	return CommitFlags{}
}

func parseCommit(call git.Call) (flags CommitFlags) {
	if call.Command != "commit" {
		return flags
	}
	args := call.Args
	withValue := []string{
		"--message", "--file", "--author", "--date", "--template", "--reuse-message", "--reedit-message",
		"--fixup", "--squash", "--cleanup", "--trailer",
	}
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		arg := args[i]
		abbreviates := func(option string) bool { return len(arg) > len("--a") && strings.HasPrefix(option, arg) }
		switch {
		case abbreviates("--amend"):
			flags.Amend = true
		case arg == "--allow-empty":
			flags.AllowEmpty = true
		case abbreviates("--no-verify") && len(arg) > len("--no-ver"), arg == "--verify":
			flags.NoVerify = arg != "--verify"
		case slices.ContainsFunc(withValue, abbreviates):
			i++
		case strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--"):
			switches, valueFollows := splitBundle(arg)
			flags.NoVerify = flags.NoVerify || strings.Contains(switches, "n")
			if valueFollows {
				i++
			}
		}
	}
	return flags
}

// splitBundle reads short options such as -anm. The first that takes a value takes the
// rest of the bundle, or else the next argument. -S and -u never take the next.
func splitBundle(bundle string) (switches string, valueFollows bool) {
	end := strings.IndexAny(bundle, "mFCctSu")
	if end < 0 {
		return bundle, false
	}
	return bundle[:end], end == len(bundle)-1 && bundle[end] != 'S' && bundle[end] != 'u'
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
