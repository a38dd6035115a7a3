package hooks

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"devtool/internal/git"
)

// In most commits the two message hooks have nothing to do, but only the binary
// can read the settings and the rules that say so. pre-commit therefore leaves a
// mark for their scripts, which then do not start the binary again.
//
// The mark's first line names one run of git, by its process and its author date,
// so a commit that skips pre-commit cannot use it. The other lines are the
// message that git was given with -m, if no rule matches it.

const idleMarkName = "DEVTOOL_IDLE"

// longestMarkedMessage is where starting the binary gets quicker than the shell's byte-by-byte read.
const longestMarkedMessage = 2 << 10

// These start no process.
const (
	defineIdleMark = `idle_mark=${GIT_DIR:-.git}/` + idleMarkName + `
marks_this_commit() {
	read -r marked && [ "$marked" = "$PPID ${GIT_AUTHOR_DATE-}" ]
}
`
	unlessCommitMarked = defineIdleMark + `[ -f "$idle_mark" ] && marks_this_commit <"$idle_mark" ||
	`
	unlessMessageMarked = defineIdleMark + `marks_this_message() {
	marks_this_commit || return
	while IFS= read -r marked; do
		IFS= read -r line <&3 && [ "$line" = "$marked" ] || return
	done
	! IFS= read -r line <&3 && [ -z "$line" ]
}
[ -f "$idle_mark" ] && marks_this_message <"$idle_mark" 3<"$1" && true >"$idle_mark" ||
	`
)

// callUnlessIdle is callDevtool for a script that git starts itself.
func callUnlessIdle(name string) string {
	switch name {
	case prepareCommitMsg:
		return requireDevtool + unlessCommitMarked + startDevtool
	case commitMsg:
		return requireDevtool + unlessMessageMarked + startDevtool
	}
	return callDevtool
}

func idleMark(repo *git.Repo) string { return filepath.Join(repo.GitDir, idleMarkName) }

// MarkIdle is for pre-commit. It says that prepare-commit-msg has nothing to do
// in this commit, and neither has commit-msg if isClean passes the message.
func MarkIdle(repo *git.Repo, isClean func(message string) bool) error {
	process, call, found := callingGit()
	if !found || exists(mendedMark(repo)) {
		return ClearIdleMark(repo)
	}
	mark := fmt.Sprintln(process.PID, os.Getenv("GIT_AUTHOR_DATE"))
	message := parseCommit(call).message()
	if len(message) <= longestMarkedMessage && isClean(message) {
		mark += message
	}
	return os.WriteFile(idleMark(repo), []byte(mark), 0o600)
}

// ClearIdleMark takes back what MarkIdle said.
func ClearIdleMark(repo *git.Repo) error {
	err := os.Remove(idleMark(repo))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
