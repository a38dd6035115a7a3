package ui

import "testing"

func TestANarrowTableDropsOptionalColumnsThenCutsOthersButNeverAWholeOne(t *testing.T) {
	rows := [][]string{{"BRANCH", "STATE", "EXTRA"}, {"123-fix-the-login", "blocked on a question", "live"}}
	fit := Fit{Optional: []string{"EXTRA"}, Whole: []string{"STATE"}}
	for limit, want := range map[int]string{
		0:  "123-fix-the-login  blocked on a question  live",
		47: "123-fix-the-login  blocked on a question  live",
		40: "123-fix-the-login  blocked on a question",
		36: "123-fix-the-…  blocked on a question",
		10: "123-fix-the…  blocked on a question",
	} {
		if got := layOut(rows, fit, limit)[1]; got != want {
			t.Errorf("at %d columns: got %q, want %q", limit, got, want)
		}
	}
}
