package release

import (
	"cmp"
	"context"
	"slices"

	"devtool/internal/words"
)

func checkRemovals(ctx context.Context, s *checkState) (outcome, error) {
	from, err := s.start()
	if err != nil {
		return outcome{}, err
	}
	if from.commit == "" {
		return skip("no earlier release tag to compare with; pass --since REV"), nil
	}
	// What another branch gained after the fork was not removed from this one.
	base, err := s.repo.MergeBase(ctx, from.commit, s.commit)
	if err != nil {
		return outcome{}, err
	}
	found, err := s.options.Tools.Removals(ctx, cmp.Or(base, from.commit), s.commit)
	o := errorsOf(slices.DeleteFunc(found, func(f Finding) bool { return !s.series.Contains(f.File) }))
	removed := "what was removed " + from.String()
	return o.withSummary("no trace of "+removed, words.Count(o.failures(), "trace")+" of "+removed), err
}
