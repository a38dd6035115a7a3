// Package doctor runs checks of a machine and a repository, mends the faults
// that are safe to mend, and says how to mend the rest.
package doctor

import (
	"context"
	"fmt"
	"slices"

	"devtool/internal/errs"
)

// Status is how a check came out.
type Status string

// The statuses.
const (
	OK      Status = "ok"
	Absent  Status = "absent" // something optional is not there
	Fixed   Status = "fixed"
	Fault   Status = "fault"
	Skipped Status = "skipped" // it does not apply here, or waits on another fault
)

// Result is the outcome of one check.
type Result struct {
	Check   string `json:"check"`
	Status  Status `json:"status"`
	Detail  string `json:"detail"`
	Fix     string `json:"fix,omitempty"`
	Fixable bool   `json:"fixable"` // by --fix
}

// Check looks at one thing, or at several of a kind.
type Check struct {
	Look func(context.Context) []Result
	// Mend, where there is one, loses nothing and widens no permission.
	Mend func(context.Context) error
}

// Failed is the result of a check that met err.
func Failed(check string, err error) Result {
	return Result{Check: check, Status: Fault, Detail: err.Error(), Fix: errs.Hint(err)}
}

// Run runs the checks in order. With fix it mends what it may, and then looks
// again: nothing is called fixed on the word of its mender.
func Run(ctx context.Context, checks []Check, fix bool) (all []Result, err error) {
	for _, check := range checks {
		results := check.Look(ctx)
		if fix && slices.ContainsFunc(results, func(r Result) bool { return r.Fixable }) {
			results = check.mend(ctx, results)
		}
		all = append(all, results...)
	}
	return all, ctx.Err()
}

func (c Check) mend(ctx context.Context, before []Result) []Result {
	err := c.Mend(ctx)
	after := c.Look(ctx)
	for i := range after {
		r := &after[i]
		switch {
		case r.Fixable && err != nil:
			r.Detail = fmt.Sprintf("%s (could not be fixed: %v)", r.Detail, err)
		case r.Status != Fault && slices.ContainsFunc(before, func(b Result) bool { return b.Check == r.Check && b.Status == Fault }):
			r.Status = Fixed
		}
		r.Fixable = false
	}
	return after
}

// Faults counts the faults, and those of them that --fix would mend.
func Faults(results []Result) (faults, fixable int) {
	for _, r := range results {
		if r.Status == Fault {
			faults++
		}
		if r.Fixable {
			fixable++
		}
	}
	return faults, fixable
}
