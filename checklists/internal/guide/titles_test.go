package guide

import "testing"

func TestAHeadingMayDressTheNameOfItsSection(t *testing.T) {
	for _, c := range []struct {
		title   string
		yes, no []string
	}{
		{
			title: "Tip",
			yes: []string{
				"Tips & Best Practices", "Tips &amp; Tricks", "Best practices and tips", "Caveats, tips, and tricks", "Tips/FAQ", "Hints or tips",
				"7. Tips", "7.1 Tips", "VII. Tips", "b) Tips", "Part 2: Tips", "Appendix A — Tips", "5️⃣ Tips", "Tip #1", "Top 10 tips",
				":bulb: Tips", "**Pro-Tips!**", "A few helpful tips", "Tips for reviewers", "Tip(s)", "Tips {#advice}", "Tips - read first",
			},
			no: []string{"Tooltips", "Tipping", "Find the branch tip", "Reset to the tip", "Tip of the branch", "Tip commits", "Step 3: Tips"},
		},
		{
			title: "Why this matters",
			yes:   []string{"Background & why this matters", "1. Why this matters to you"},
			no:    []string{"Why", "Why this, and what matters"},
		},
		{title: "Prerequisites", yes: []string{"Prerequisite"}},
		{title: "Dependency", yes: []string{"Dependencies"}},
		{title: "Questions and answers", yes: []string{"3. Questions & Answers"}, no: []string{"Questions"}},
		{title: "Python 3", yes: []string{"2. Python 3"}, no: []string{"Python 2"}},
	} {
		for want, headings := range map[bool][]string{true: c.yes, false: c.no} {
			for _, heading := range headings {
				b := Parse("/a.md", []byte("## "+heading+"\n")).blocks[0]
				if got := b.titled([]string{c.title}); got != want {
					t.Errorf("%q as the section %q: got %v, want %v", heading, c.title, got, want)
				}
			}
		}
	}
}
