package release

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/report"
	"devtool/internal/run"
)

const (
	defaultCommandTimeout = 10 * time.Minute
	shownLines            = 10 // of a failed command's output, from its end
)

// The statuses with which a shell says that it could not start a command.
const (
	exitNotExecutable = 126
	exitNotFound      = 127
)

func validateCommand(command config.ReleaseCommand, taken []string) error {
	validID := command.ID != "" && strings.Trim(command.ID, "abcdefghijklmnopqrstuvwxyz0123456789-_") == ""
	switch {
	case !validID || strings.TrimSpace(command.Run) == "":
		return errs.Errorf("each [[release.command]] needs an id of lower-case letters, digits, - and _, and something to run").
			WithHint(`for example id = "licences", run = "make check-licences"`)
	case slices.Contains(taken, command.ID):
		return errs.Errorf("there is already a gate %q", command.ID).WithHint("give the command another id")
	}
	return nil
}

// commandGate runs one of the team's own commands.
func commandGate(command config.ReleaseCommand) gate {
	check := func(ctx context.Context, s *checkState) (outcome, error) { return checkCommand(ctx, s, command) }
	return gate{command.ID, needsNothing, check}
}

func checkCommand(ctx context.Context, s *checkState, command config.ReleaseCommand) (outcome, error) {
	if s.commit != s.head || s.repo.Root == "" {
		return outcome{}, errs.Errorf("the command would see other files than those of %s", s.ref).WithHint("check out %s first", s.ref)
	}
	_, _ = s.status() // so that the branch gate never sees what the command writes
	timeout := cmp.Or(time.Duration(command.Timeout), defaultCommandTimeout)
	output, err := s.runShell(ctx, command.Run, timeout)
	exit, exited := errors.AsType[*run.ExitError](err)
	switch {
	case err == nil:
		return outcome{summary: "the command succeeded"}, nil
	case errors.Is(err, context.DeadlineExceeded):
		return outcome{}, errs.Errorf("the command timed out after %v", timeout).WithHint("raise its timeout")
	case !exited:
		return outcome{}, err
	}
	output, err = s.options.Tools.Redact(ctx, output)
	if err != nil {
		return outcome{}, err
	}
	o := outcome{summary: fmt.Sprintf("the command exited with status %d", exit.Code)}
	message := strings.TrimSuffix(o.summary+": "+lastLines(output), ": ")
	killed := exit.Code < 0
	if killed || exit.Code == exitNotExecutable || exit.Code == exitNotFound {
		return outcome{}, errors.New(message)
	}
	o.add(report.Error, message, "")
	return o, nil
}

// runShell returns the end of the script's output.
func (s *checkState) runShell(ctx context.Context, script string, timeout time.Duration) (string, error) {
	from, _ := s.start() // a command may do without the range
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var output run.Tail
	cmd := run.Shell(script)
	cmd.Dir = s.repo.Root
	cmd.Env = []string{"DEVTOOL_VERSION=" + s.version.String(), "DEVTOOL_COMMIT=" + string(s.commit), "DEVTOOL_SINCE=" + string(from.commit)}
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.Group = true
	err := cmd.Run(ctx)
	return output.String(), err
}

func lastLines(text string) string {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	return strings.Join(lines[max(0, len(lines)-shownLines):], " | ")
}
