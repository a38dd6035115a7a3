package pane

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/proc"
	"devtool/internal/run"
	"devtool/internal/words"
)

// jobScript runs a command with each of its outputs copied to the pane and to a
// file. Each file ends with a trailer that carries the status. Waiting for the
// pipes to close instead would hang on a command that leaves a daemon behind.
// The trailer is an escape sequence that means nothing, so the pane hides it.
// The prompt is held back, briefly, until the copies are done or we remove the folder.
const jobScript = `devtool_dir=%[1]s devtool_command=%[2]s
trap : INT QUIT
command -p mkfifo "$devtool_dir/1.pipe" "$devtool_dir/2.pipe" || exit
devtool_copy() { command -p tee "$1" <"$1.pipe"; command -p rm -f "$1.pipe"; }
devtool_copy "$devtool_dir/1" &
devtool_copy "$devtool_dir/2" >&2 &
exec 3>"$devtool_dir/1.pipe" 4>"$devtool_dir/2.pipe"
echo $$ >"$devtool_dir/pid" || exit
printf '$ %%s\n' %[3]s
%[4]s
(exec "$@" -c "$devtool_command" >&3 2>&4 3>&- 4>&-)
set -- $? 0
printf '%%s%%s\007' '%[5]s' "$1" >&3
printf '%%s%%s\007' '%[5]s' "$1" >&4
exec 3>&- 4>&-
while { [ -p "$devtool_dir/1.pipe" ] || [ -p "$devtool_dir/2.pipe" ]; } && [ "$2" -lt 300 ]; do
	command -p sleep 0.01
	set -- "$1" $(($2 + 1))
done
command -p rm -rf "$devtool_dir"
exit "$1"
`

// fishFallback lets a caller who does not know the pane's shell write POSIX. What
// neither can parse is only checked, from a file: after -c, fish 3.6 exits 0 for it.
const fishFallback = `
printf '%s\n' "$devtool_command" >"$devtool_dir/command"
if ! "$@" -n "$devtool_dir/command" 2>/dev/null; then
	set -- "$@" -n "$devtool_dir/command"
	/bin/sh -n "$devtool_dir/command" 2>/dev/null && set -- /bin/sh
fi`

// job is the files through which a command in a pane reports to us.
type job struct {
	dir            string
	pidFile        *os.File
	pid            int // the script's, once it has started
	stdout, stderr stream
}

func newJob(e Exec, shell Foreground) (*job, error) {
	dir, err := os.MkdirTemp("", "devtool-")
	if err == nil {
		dir, err = filepath.Abs(dir) // TMPDIR may be relative, and the pane is in another folder
	}
	if err != nil {
		return nil, errs.Errorf("cannot make a folder for the command's output: %w", err).WithHint("set TMPDIR to a folder that you can write to")
	}
	trailer := "\x1b]9999;" + rand.Text() + ";"
	j := &job{dir: dir, stdout: stream{to: e.Stdout, trailer: trailer}, stderr: stream{to: e.Stderr, trailer: trailer}}
	script := fmt.Sprintf(jobScript, run.Quote(dir), run.Quote(e.Command), run.Quote(words.Safe(e.Command)), chooseShell(shell), trailer)
	if err := j.createFiles(script); err != nil {
		j.close()
		return nil, err
	}
	return j, nil
}

// createFiles keeps the outputs open: a quick command's script may remove them before we first look.
func (j *job) createFiles(script string) error {
	err := os.WriteFile(filepath.Join(j.dir, "run"), []byte(script), 0o600)
	if err != nil {
		return err
	}
	j.stdout.file, err = os.Create(filepath.Join(j.dir, "1"))
	if err != nil {
		return err
	}
	j.stderr.file, err = os.Create(filepath.Join(j.dir, "2"))
	if err != nil {
		return err
	}
	j.pidFile, err = os.Create(filepath.Join(j.dir, "pid"))
	return err
}

// chooseShell is script that sets "$@" to a fresh copy of the pane's shell.
// Start-up files are skipped: they could print, or undo the pane's environment.
func chooseShell(f Foreground) string {
	program := strings.TrimPrefix(f.Args[0], "-")
	if exe, _ := os.Readlink("/proc/" + strconv.Itoa(f.PID) + "/exe"); filepath.Base(exe) == f.Shell {
		program = exe
	} else if found, err := run.LookPath(program); err == nil {
		program = found
	}
	line := "set -- " + run.Quote(program) + " " + f.shell().bare
	if f.Shell == "fish" {
		line += fishFallback
	}
	return line
}

// invocation starts with a space, which keeps it out of many shells' history.
func (j *job) invocation() string { return " /bin/sh " + run.Quote(filepath.Join(j.dir, "run")) }

func (j *job) started() bool {
	const longestPID = 32
	data, _ := io.ReadAll(io.NewSectionReader(j.pidFile, 0, longestPID))
	j.pid, _ = strconv.Atoi(strings.TrimSpace(string(data)))
	return j.pid > 0
}

func (j *job) running() bool {
	_, found := proc.Find(j.pid)
	return found
}

func (j *job) drain() error { return errors.Join(j.stdout.drain(), j.stderr.drain()) }

func (j *job) finished() bool { return j.stdout.ended && j.stderr.ended }

// close also tells the script that we have everything.
func (j *job) close() {
	for _, file := range []*os.File{j.stdout.file, j.stderr.file, j.pidFile} {
		_ = file.Close() // they were only read, and may be nil
	}
	_ = os.RemoveAll(j.dir)
}
