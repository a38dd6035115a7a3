package tmux

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/run"
)

// Launch is what a new pane runs.
type Launch struct {
	Dir     string   // absolute
	Env     []string // KEY=VALUE
	Command []string // a program and its arguments, which no shell reads; nil for the user's shell
}

// arguments checks what tmux does not: it starts elsewhere when the folder is
// missing, and reports a new pane when the program is.
func (l Launch) arguments() ([]string, error) {
	dir := l.Dir
	if info, err := os.Stat(dir); err != nil || !info.IsDir() || !filepath.IsAbs(dir) {
		return nil, errs.Errorf("cannot start in %s: no such folder", dir).WithHint("create it, or choose another with --dir")
	}
	args := []string{"-d", "-P", "-F", format(new(Pane).columns()), "-c", literal(dir)}
	for _, entry := range l.Env {
		args = append(args, "-e", entry)
	}
	if len(l.Command) == 0 {
		return args, nil
	}
	program, err := findProgram(l.Command[0], dir)
	if err != nil {
		return nil, errs.Errorf("cannot run %s: %w", l.Command[0], errors.Unwrap(err)).WithHint("install it, or give its full path")
	}
	if len(l.Command) == 1 { // tmux hands a lone word to a shell
		return append(args, "--", "/bin/sh", "-c", `exec "$0"`, program), nil
	}
	return slices.Concat(args, []string{"--", program}, l.Command[1:]), nil
}

func findProgram(name, dir string) (string, error) {
	if filepath.Base(name) != name && !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	return run.LookPath(name)
}

// ShellCommand is the Launch.Command for a line as it would be typed in dir. A
// line of plain words needs no shell, and without one a missing program is noticed.
func ShellCommand(line, dir string) []string {
	if _, err := findProgram(line, dir); err == nil {
		return []string{line}
	}
	words := strings.Fields(line)
	const shellSyntax = "\n;|&<>()$`\\\"'*?[#~=!{"
	builtins := []string{"exec", "command", "eval", "read", "exit", "."}
	if len(words) > 0 && !strings.ContainsAny(line, shellSyntax) && !slices.Contains(builtins, words[0]) {
		return words
	}
	return []string{"/bin/sh", "-c", line}
}
