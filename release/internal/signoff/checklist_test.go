package signoff

import (
	"slices"
	"strings"
	"testing"
)

const sample = "# Core\n\n- [ ] Open a\n  project\n* [x] Save `[it]`\n  - [ ] Nested\n- Not a task\n\n```\n- [ ] Example\n```\n<!--\n- [ ] Dropped\n-->\n## Windows\n1. [ ] Start\n2. [ ] Start\n"

func TestItemsAreTheTasksThatAReaderSees(t *testing.T) {
	want := []Item{{"Core", "Open a project", 3}, {"Core", "Save `[it]`", 5}, {"Core", "Nested", 6}, {"Windows", "Start", 16}, {"Windows", "Start (2)", 17}}
	if got := Items([]byte(sample)); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestARecordOfANewerFormatIsRefused(t *testing.T) {
	if _, err := Decode("f", []byte(`{"version": 2}`)); err == nil {
		t.Error("it was read")
	}
}

func FuzzItems(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		for _, item := range Items([]byte(text)) {
			if item.Text == "" || item.Line > 1+strings.Count(text, "\n") {
				t.Fatalf("got %+v", item)
			}
		}
	})
}
