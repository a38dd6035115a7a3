package redact

import (
	"context"
	"errors"
	"slices"

	"devtool/internal/git"
	"devtool/redact/internal/baseline"
)

// AcceptHistory adds all that History finds in the commits to the baseline, but for
// the values that were redacted here. Each entry holds for its own commit alone.
func (r *Redactor) AcceptHistory(ctx context.Context, commits git.Selection) (written BaselineResult, err error) {
	if err := r.requireWorktree(); err != nil {
		return written, err
	}
	if written.File, err = r.writableBaseline(); err != nil {
		return written, err
	}
	redacted, err := r.redactedHere()
	if err != nil {
		return written, err
	}
	// The entries must also serve once a file's own are gone, and in a clone that has allowed nothing.
	earlier, allowed := r.baseline, r.allowedValues
	r.baseline, r.allowedValues = earlier.OfCommits(), nil
	defer func() { r.baseline, r.allowedValues = earlier, allowed }()
	h, err := r.readHistory(ctx, commits)
	if err != nil {
		return written, err
	}
	defer h.close()
	additions, err := h.additions(false)
	if err = errors.Join(append(h.result.Failures, err)...); err != nil {
		return written, err
	}
	entries := earlier.Entries()
	for _, a := range additions {
		isRedacted := func(o occurrence) bool { return redacted[o.digest()] && !slices.Contains(allowed[a.path], o.digest()) }
		accepted, refused := a, a
		accepted.found = inventory{listed: a.found.listed}.only(func(o occurrence) bool { return !isRedacted(o) })
		refused.found = a.found.only(isRedacted)
		for _, o := range accepted.found.listed {
			entries = append(entries, o.baselineEntryIn(a.commit.ID, a.path))
		}
		written.Findings = append(written.Findings, h.findingsOf(accepted, asAccepted)...)
		written.Findings = append(written.Findings, h.findingsOf(refused, asNotAccepted)...)
	}
	written.Entries = len(entries)
	if err := baseline.Write(r.baselinePath(), entries); err != nil {
		return BaselineResult{}, err
	}
	return written, r.mergeByUnion(written.File)
}
