package redact

import (
	"fmt"
	"runtime"
	"testing"

	"devtool/internal/config"
	"devtool/internal/git/gittest"
)

// bytesToRename is what redacting a commit allocates, when that renames a folder of files with a secret in each.
// Memory stands in for time, which a busy machine would blur.
func bytesToRename(t *testing.T, files int, redacted bool) uint64 {
	repo := gittest.New(t)
	repo.Write(PatternsFile, `{"staff": "EMP-\\d+"}`)
	line := "password = \"q7Zr2mXv9L%dkP\"\n"
	if redacted {
		line = "on call: EMP-%d\n"
	}
	for i := range files {
		repo.Write(fmt.Sprintf("old/%d.py", i), fmt.Sprintf(line, i))
	}
	staged := func() StagedResult {
		r, err := New(t.Context(), repo.Repo, &config.Config{Settings: config.Defaults()})
		if err != nil {
			t.Fatal(err)
		}
		result, err := r.Staged(t.Context(), StagedOptions{})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	repo.Git("add", "old")
	if first := staged(); len(first.Findings) < files {
		t.Fatalf("the secrets were not found: %+v", first)
	}
	repo.Git("commit", "-qm", "old")
	repo.Git("mv", "old", "new")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if renamed := staged(); len(renamed.Findings) > 0 {
		t.Fatalf("the rename was taken for news: %+v", renamed.Findings[0])
	}
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestRenamingAFolderGrowsWithItsSize(t *testing.T) {
	for _, redacted := range []bool{false, true} {
		if small, large := bytesToRename(t, 100, redacted), bytesToRename(t, 400, redacted); large > 8*small {
			t.Errorf("redacted %v: 4 times the files take %d times the memory", redacted, large/small)
		}
	}
}
