package redact

import (
	"fmt"
	"testing"

	"devtool/internal/config"
	"devtool/internal/git/gittest"
	"devtool/internal/growthtest"
)

// folder is a repository with a committed folder of files, each with a secret.
type folder struct {
	*gittest.Scratch
	t     *testing.T
	files int
}

const (
	oldFinding    = "password = \"q7Zr2mXv9L%dkP\"\n"
	redactedValue = "on call: EMP-%d\n"
)

func newFolder(t *testing.T, files int, line string) folder {
	f := folder{gittest.New(t), t, files}
	f.Write(PatternsFile, `{"staff": "EMP-\\d+"}`)
	f.fill("old", line)
	if first := f.redactStaged(); len(first.Findings) < files {
		t.Fatalf("the secrets were not found: %+v", first)
	}
	f.Git("commit", "-qm", "old")
	return f
}

func (f folder) fill(name, line string) {
	for i := range f.files {
		f.Write(fmt.Sprintf("%s/%d.py", name, i), fmt.Sprintf(line, i))
	}
	f.Git("add", name)
}

func (f folder) redactor() *Redactor {
	r, err := New(f.t.Context(), f.Repo, &config.Config{Settings: config.Defaults()})
	if err != nil {
		f.t.Fatal(err)
	}
	return r
}

func (f folder) redactStaged() StagedResult {
	result, err := f.redactor().Staged(f.t.Context(), StagedOptions{})
	if err != nil {
		f.t.Fatal(err)
	}
	return result
}

func (f folder) commitRename() {
	f.Git("mv", "old", "new")
	if renamed := f.redactStaged(); len(renamed.Findings) > 0 {
		f.t.Fatalf("the rename was taken for news: %+v", renamed.Findings[0])
	}
	f.Git("commit", "-qm", "new")
}

func (f folder) applyAndRestore() {
	applied, err := f.redactor().Apply(f.t.Context(), nil)
	if err != nil || len(applied.Findings) != f.files {
		f.t.Fatalf("%d files were redacted: %v %v", len(applied.Findings), applied.Failures, err)
	}
	f.restore()
}

func (f folder) restore() {
	restored, err := f.redactor().RestoreValues(f.t.Context(), nil, false)
	if err != nil || len(restored.Written) != f.files {
		f.t.Fatalf("%d files were restored: %v %v", len(restored.Written), restored.Failures, err)
	}
}

func TestWorkOnAFolderGrowsWithItsSize(t *testing.T) {
	for name, prepare := range map[string]func(t *testing.T, files int) (work func()){
		"renaming old findings":    func(t *testing.T, files int) func() { return newFolder(t, files, oldFinding).commitRename },
		"renaming redacted values": func(t *testing.T, files int) func() { return newFolder(t, files, redactedValue).commitRename },
		"applying and restoring":   func(t *testing.T, files int) func() { return newFolder(t, files, redactedValue).applyAndRestore },
		"restoring after a teammate's rename": func(t *testing.T, files int) func() {
			f := newFolder(t, files, redactedValue)
			f.Git("reset", "-q", "--hard") // no filter runs here, so this leaves placeholders
			f.Git("mv", "old", "new")
			f.Git("commit", "-qm", "new")
			return f.restore
		},
		"editing after a rename": func(t *testing.T, files int) func() {
			f := newFolder(t, files, redactedValue)
			f.commitRename()
			f.fill("new", redactedValue+"edited\n")
			return func() { f.redactStaged() }
		},
	} {
		t.Run(name, func(t *testing.T) {
			small, large := growthtest.AllocatedBy(prepare(t, 100)), growthtest.AllocatedBy(prepare(t, 400))
			if large > 6*small {
				t.Errorf("4 times the files take %d times the memory", large/small)
			}
		})
	}
}
