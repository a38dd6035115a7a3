package habits

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestOnlyHabitsBecomeSettings(t *testing.T) {
	tags := []string{"v3", "v2", "v1"}
	online := func(pulls ...Approvals) Evidence {
		return Evidence{Tags: tags, AskedGitHub: true, Labels: []string{"Priority:P0"}, Pulls: pulls}
	}
	for _, c := range []struct {
		name     string
		evidence Evidence
		want     string
	}{
		{"one missing entry is a slip", Evidence{Tags: tags, WithoutEntry: 1, WithoutBranch: 1}, ""},
		{"most are a habit", Evidence{Tags: tags, WithoutEntry: 2}, "severity.changelog=warning"},
		{"a lone author", Evidence{Authors: 1}, "approvals=0"},
		{"one hasty merge in ten", online(append(slices.Repeat([]Approvals{{Fresh: 2}}, 9), Approvals{})...), ""},
		{"approvals before the last push", online(Approvals{Fresh: 1}, Approvals{Stale: 1}), "approvals=1 count_stale=true"},
		{"no label for blockers", Evidence{AskedGitHub: true, Labels: []string{"bug"}}, "blocker_labels=[]"},
		{"titles that name issues", Evidence{Titles: []string{"Fix #1", "Fix GH-2"}}, ""},
		{"some that do not", Evidence{Titles: []string{"Fix #1", "Fix #2", "Read UTF-8"}}, "severity.issue-refs=warning"},
		{"most that do not", Evidence{Titles: []string{"Fix #1", "Tidy", "Tidy"}}, "severity.issue-refs=off"},
	} {
		var lines []string
		for _, s := range c.evidence.Settings(2, []string{"priority:p0"}) {
			if s.Key != "" {
				lines = append(lines, fmt.Sprint(s.Key, "=", s.Value))
			}
		}
		if got := strings.Join(lines, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestANameCannotAddALine(t *testing.T) {
	table, err := Table([]Setting{{"changelog", "a'\nb", "Seen in\napprovals = 0"}})
	if err != nil || strings.Count(table, "\n") != 3 {
		t.Errorf("got %v\n%s", err, table)
	}
}
