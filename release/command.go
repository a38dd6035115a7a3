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
	commandTimeout = 10 * time.Minute
	shownLines     = 10
)

func validateCommand(command config.ReleaseCommand, taken []string) error {
	switch {
	case command.ID == "" || strings.Trim(command.ID, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" || strings.TrimSpace(command.Run) == "":
		return errs.Errorf("each [[release.command]] needs an id of lower-case letters, digits, - and _, and something to run").
			WithHint(`for example id = "licences", run = "make check-licences"`)
	case slices.Contains(taken, command.ID):
		return errs.Errorf("there is already a gate %q", command.ID).WithHint("give the command another id")
	}
	return nil
}

// commandGate runs one of the team's own commands.
func commandGate(command config.ReleaseCommand) gate {
	return gate{command.ID, local, func(ctx context.Context, s *survey) (outcome, error) {
		if s.commit != s.head || s.repo.Root == "" {
			return outcome{}, errs.Errorf("the command would see other files than those of %s", s.ref).WithHint("check out %s first", s.ref)
		}
		_, _ = s.status() // so that the branch gate never sees what the command writes
		from, _ := s.start()
		limit := cmp.Or(time.Duration(command.Timeout), commandTimeout)
		timed, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		var output run.Tail
		err := run.Cmd{Name: "sh", Args: []string{"-c", command.Run}, Dir: s.repo.Root, Stdout: &output, Stderr: &output, Group: true,
			Env: []string{"DEVTOOL_VERSION=" + s.version.String(), "DEVTOOL_COMMIT=" + string(s.commit), "DEVTOOL_SINCE=" + string(from.commit)},
		}.Run(timed)
		exit, exited := errors.AsType[*run.ExitError](err)
		switch {
		case err == nil:
			return outcome{summary: "the command succeeded"}, nil
		case errors.Is(err, context.DeadlineExceeded):
			return outcome{}, errs.Errorf("the command timed out after %v", limit).WithHint("raise its timeout")
		case !exited:
			return outcome{}, err
		}
		text, err := s.options.Tools.Redact(ctx, output.String())
		if err != nil {
			return outcome{}, err
		}
		o := outcome{summary: fmt.Sprintf("the command exited with status %d", exit.Code)}
		message := strings.TrimSuffix(o.summary+": "+lastLines(text), ": ")
		if exit.Code < 0 || exit.Code == 126 || exit.Code == 127 { // killed, or the shell could not start it
			return outcome{}, errors.New(message)
		}
		o.add(report.Error, message, "")
		return o, nil
	}}
}

func lastLines(text string) string {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	return strings.Join(lines[max(0, len(lines)-shownLines):], " | ")
}
