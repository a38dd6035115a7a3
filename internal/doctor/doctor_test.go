package doctor

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func TestVersionsAreComparedAsNumbers(t *testing.T) {
	git, tmux := program{name: "git", oldest: [2]int{2, 31}}, program{name: "tmux", oldest: [2]int{3, 3}}
	for _, c := range []struct {
		program
		banner string
		want   Status
	}{
		{git, "git version 2.31.0", OK},
		{git, "git version 2.9.5", Fault},
		{git, "git version 2.30.1 (Apple Git-130)", Fault},
		{git, "git version 3.0.0.windows.1", OK},
		{tmux, "tmux 3.3a", OK},
		{tmux, "tmux 3.2a", Fault},
		{tmux, "tmux next-3.10", OK},
		{tmux, "tmux master", OK},
	} {
		if got := c.judge(c.banner); got.Status != c.want {
			t.Errorf("%s: got %+v, want %s", c.banner, got, c.want)
		}
	}
}

func TestAFaultIsFixedOnlyWhenASecondLookAgrees(t *testing.T) {
	for _, failure := range []error{nil, errors.New("read-only")} {
		check := Check{
			Look: func(context.Context) []Result { return []Result{{Check: "x", Status: Fault, Fixable: true}} },
			Mend: func(context.Context) error { return failure },
		}
		results, err := Run(t.Context(), []Check{check}, true)
		if r := results[0]; err != nil || r.Status != Fault || r.Fixable || strings.Contains(r.Detail, "read-only") != (failure != nil) {
			t.Errorf("after a mend that gave %v: %+v, %v", failure, r, err)
		}
	}
}
