package worktree

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"

	"devtool/internal/errs"
	"devtool/internal/run"
)

// tailLines is how much of a failed step's output is reported.
const tailLines = 20

const retryHint = "the worktree is at %s; run this command again to carry on from this step"

// perform runs a step, and reports its progress, its time and, if it fails, the end of its output.
func (p *Project) perform(ctx context.Context, s step, w *Workspace) error {
	var output run.Tail
	start := time.Now()
	busy := Busy{Label: s.label, MayPrompt: s.mayPrompt}
	if !s.mayPrompt {
		busy.LastLine = func() string { return strings.Join(lastLines(output.String(), 1), "") }
	}
	p.emit(busy)
	summary, err := s.run(ctx, &output)
	p.emit(Idle{})
	if err == nil {
		p.stepDone(cmp.Or(summary, s.label), start)
		return nil
	}
	failed := StepFailed{Label: s.label, Took: time.Since(start)}
	if ctx.Err() != nil {
		p.emit(failed)
		return errs.Errorf("interrupted").WithHint(retryHint, w.Path)
	}
	failed.Output = lastLines(output.String(), tailLines)
	p.emit(failed)
	return s.explain(err, w)
}

// explain gives a step's error its hint.
func (s step) explain(err error, w *Workspace) error {
	if exit, ok := errors.AsType[*run.ExitError](err); ok && exit.Stderr == "" && exit.Code > 0 {
		return errs.Errorf("`%s` failed with status %d", s.label, exit.Code).WithHint(retryHint+"%s", w.Path, s.advice)
	}
	if errors.Is(err, run.ErrNotFound) {
		return errs.Errorf("%w", err).WithHint("%s, or pass --no-install --no-build", errs.Hint(err))
	}
	return errs.Errorf("%s: %w", s.label, err).WithHint(retryHint, w.Path)
}

var escapeSequence = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;?]*[a-zA-Z]`) })

// lastLines gives the end of a program's output as a terminal would have left it.
func lastLines(output string, n int) []string {
	output = escapeSequence().ReplaceAllString(output, "")
	var lines []string
	for line := range strings.SplitSeq(output, "\n") {
		line = strings.TrimRight(line, "\r ")
		line = line[strings.LastIndexByte(line, '\r')+1:] // a progress bar draws over itself
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines[max(0, len(lines)-n):]
}
