package redact

import (
	"errors"
	"testing"

	"devtool/internal/git"
	"devtool/internal/git/gittest"
)

func TestWorkOnCommitsFailsOutsideARepository(t *testing.T) {
	t.Chdir(gittest.Isolate(t))
	ctx := t.Context()
	r, err := New(ctx, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, staged := r.Staged(ctx, StagedOptions{})
	_, history := r.History(ctx, Selection{})
	_, fix := r.Fix(ctx, Selection{})
	_, push := r.CheckPush(ctx, Push{})
	_, apply := r.Apply(ctx, nil)
	_, restore := r.RestoreValues(ctx, nil, false)
	_, allow := r.Allow(ctx, AllowOptions{})
	for i, err := range []error{staged, history, fix, push, apply, restore, allow} {
		if !errors.Is(err, git.ErrNoRepo) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
}
