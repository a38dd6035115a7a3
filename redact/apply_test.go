package redact

import (
	"context"
	"strings"
	"testing"

	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/git/gittest"
)

func TestAnInterruptedApplySaysSoOnce(t *testing.T) {
	repo := gittest.New(t)
	repo.Write(PatternsFile, `{"word": "hush"}`)
	repo.Write("a", "hush")
	repo.Write("b", "hush")
	r, err := New(t.Context(), repo.Repo, &config.Config{Settings: config.Defaults()})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	w := r.newWorker(ctx)
	defer w.close()
	cancel()
	failures := w.applyTo([]git.Entry{{Path: "a"}, {Path: "b"}}).Failures
	if len(failures) != 1 || !strings.HasPrefix(failures[0].Error(), "interrupted;") {
		t.Fatalf("got %v", failures)
	}
}
