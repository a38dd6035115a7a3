package removal_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"devtool/checklists"
	"devtool/checklists/internal/removal"
	"devtool/internal/git"
	"devtool/internal/git/gittest"
)

// A case is a change written like a diff: each line starts with "-" (only
// before), "+" (only after) or a space. A line that must be reported ends in
// "<<< RULE SEVERITY", and perhaps a part of the hint; no other may be. The
// archive's comment may give "names:" and "whole: FILE RULE SEVERITY" lines.
type removalCase struct {
	before, after map[string]string
	names         []string
	want          []string
	hints         map[string]string
}

func readCase(t *testing.T, file string) removalCase {
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	c := removalCase{before: map[string]string{}, after: map[string]string{}, hints: map[string]string{}}
	for line := range strings.Lines(string(archive.Comment)) {
		if fields := strings.Fields(line); strings.HasPrefix(line, "names:") {
			c.names = fields[1:]
		} else if strings.HasPrefix(line, "whole:") {
			c.want = append(c.want, strings.Join(fields[1:], " "))
		}
	}
	for _, f := range archive.Files {
		for line := range strings.Lines(string(f.Data)) {
			text, mark, marked := strings.Cut(strings.TrimSuffix(line[1:], "\n"), " <<< ")
			if line[0] != '+' {
				c.before[f.Name] += text + "\n"
			}
			if line[0] != '-' {
				c.after[f.Name] += text + "\n"
			}
			if fields := strings.Fields(mark); marked {
				place := fmt.Sprintf("%s:%d", f.Name, strings.Count(c.after[f.Name], "\n"))
				c.want, c.hints[place] = append(c.want, place+" "+fields[0]+" "+fields[1]), strings.Join(fields[2:], " ")
			}
		}
	}
	slices.Sort(c.want)
	return c
}

// commit records the first side, and leaves the second in the working tree.
func (c removalCase) commit(t *testing.T, repo *gittest.Scratch, save func(string) string) git.ID {
	for name, text := range c.before {
		repo.Write(name, save(text))
	}
	base := repo.Commit("before")
	for name := range c.before {
		if err := os.Remove(filepath.Join(repo.Root, name)); err != nil {
			t.Fatal(err)
		}
	}
	for name, text := range c.after {
		repo.Write(name, save(text))
	}
	return base
}

// mismatches lists how the findings differ from the marks.
func (c removalCase) mismatches(t *testing.T, repo *gittest.Scratch, opts checklists.RemovalOptions) (differences []string) {
	t.Helper()
	opts.Names = c.names
	checked, err := checklists.Removal(t.Context(), repo.Repo, opts)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range checked.Findings() {
		place := fmt.Sprintf("%s %s %s", f.Location(), f.Rule, f.Severity)
		got = append(got, place)
		if !slices.Contains(c.want, place) {
			differences = append(differences, fmt.Sprintf("unexpected: %s: %s", place, f.Message))
		} else if !strings.Contains(f.Hint, c.hints[f.Location()]) {
			differences = append(differences, fmt.Sprintf("%s has the hint %q, want %q in it", place, f.Hint, c.hints[f.Location()]))
		}
	}
	for _, place := range c.want {
		if !slices.Contains(got, place) {
			differences = append(differences, "missed: "+place)
		}
	}
	return differences
}

func (c removalCase) check(t *testing.T, repo *gittest.Scratch, opts checklists.RemovalOptions) {
	t.Helper()
	for _, difference := range c.mismatches(t, repo, opts) {
		t.Error(difference)
	}
}

func TestEachRuleHasAFixtureThatNeedsIt(t *testing.T) {
	for _, name := range removal.RuleNames() {
		t.Run(name, func(t *testing.T) {
			c, repo := readCase(t, "testdata/rules/"+strings.ReplaceAll(name, " ", "-")+".txtar"), gittest.New(t)
			opts := checklists.RemovalOptions{Base: c.commit(t, repo, strings.Clone)}
			c.check(t, repo, opts)
			removal.LeaveOutRule(t, name)
			if c.mismatches(t, repo, opts) == nil {
				t.Error("the fixture passes without the rule")
			}
		})
	}
}

func TestRemovalReportsExactlyTheMarkedLines(t *testing.T) {
	files, _ := filepath.Glob("testdata/changes/*.txtar")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			c, repo := readCase(t, file), gittest.New(t)
			c.check(t, repo, checklists.RemovalOptions{Base: c.commit(t, repo, strings.Clone)})
		})
	}
}

func TestTheIndexAndACommitGiveWhatTheWorkingTreeDoes(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		c, repo := readCase(t, "testdata/changes/typescript_feature.txtar"), gittest.New(t, "--object-format="+format)
		base := c.commit(t, repo, strings.Clone)
		repo.Git("add", "-A")
		c.check(t, repo, checklists.RemovalOptions{Base: base, Staged: true})
		head := repo.Commit("after")
		repo.Git("checkout", "-q", string(base))
		c.check(t, repo, checklists.RemovalOptions{Base: base, Head: head})
	}
}

func TestFilesSavedOnWindowsGiveTheSameFindings(t *testing.T) {
	c, repo := readCase(t, "testdata/changes/typescript_feature.txtar"), gittest.New(t)
	base := c.commit(t, repo, func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") })
	c.check(t, repo, checklists.RemovalOptions{Base: base})
}
