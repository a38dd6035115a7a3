package checklists_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"devtool/checklists"
)

const (
	placeholder = "<!-- TODO: Add GIF recording for this workflow -->"
	goodIndex   = "# Guides\n\n## Advanced Workflows\n\n| Guide |\n|---|\n| [Ship](./ship.md) |\n"
	goodGuide   = "# Ship\n\nShip v1.2, e.g. with `make. all`.\n\n" + placeholder + "\n\n## Why this matters\n\nIt does.\n\n" +
		"## Steps\n\n1. a\n2. b\n3. c\n4. d\n5. e\n\n## 💡 Tip\n\nRest.\n\n## 📖 See Also\n\n- [Home](https://example.com)\n\n← [Back](README.md)\n"
)

func TestOneEditToAGoodGuideBreaksOneItem(t *testing.T) {
	for _, c := range []struct{ name, old, new, want string }{
		{"front matter", "# Ship\n", "---\ntitle: Ship\n---\n# Ship\n", ""},
		{"Windows line ends", "\n", "\r\n", ""},
		{"two sentences", "all`.", "all`. Then rest.", "goal"},
		{"no goal", "Ship v1.2, e.g. with `make. all`.", "", "goal"},
		{"four steps", "5. e\n", "", "steps"},
		{"nine steps", "5. e\n", "5. e\n6. f\n7. g\n8. h\n9. i\n", "steps"},
		{"sub-steps do not count", "5. e\n", "5. e\n   1. f\n   2. g\n   3. h\n   4. i\n", ""},
		{"steps in an example do not count", "4. d\n5. e\n", "\n```\n4. d\n5. e\n```\n", "steps"},
		{"a list goes on after an example", "4. d\n", "\n```\nx\n```\n\n4. d\n", ""},
		{"the other context heading", "Why this matters", "How to know if you need this?", ""},
		{"no context", "Why this matters", "Background", "context"},
		{"a recording", placeholder, "![demo](https://example.com/demo.gif)", ""},
		{"a picture is no recording", placeholder, "![demo](https://example.com/demo.png)", "recording"},
		{"a quoted placeholder", placeholder, "```\n" + placeholder + "\n```", "recording"},
		{"a tip as a callout", "## 💡 Tip\n\nRest.", "💡 **Tip:** Rest.", ""},
		{"no tip", "## 💡 Tip\n\nRest.", "", "tip"},
		{"a tip too early", "Rest.", "Rest.\n\n## More\n\nText.", "tip"},
		{"a joined tip heading", "💡 Tip", "Tips & Best Practices", ""},
		{"a joined tip callout", "## 💡 Tip\n\nRest.", "> 💡 **Tips and tricks:** Rest.", ""},
		{"prose about tips", "## 💡 Tip\n\nRest.", "Tips for this are **tips**.", "tip"},
		{"an empty joined section", "💡 Tip\n\nRest.", "Tips & Tricks", "tip"},
		{"tips inside the tip", "Rest.", "### Tips for Linux\n\nRest.\n\n### Elsewhere\n\nRest.", ""},
		{"a step is no tip", "💡 Tip", "Step 6: Tips", "tip"},
		{"one section for both", "💡 Tip\n\nRest.\n\n## 📖 See Also", "Tips / See also", ""},
		{"a joined see also", "📖 See Also", "Next steps and see also", ""},
		{"numbered sections are no steps", "\n## ", "\n## 2. ", ""},
		{"a dressed steps heading", "## Steps\n\n1. a\n", "1. a\n2. b\n3. c\n4. d\n5. e\n\n## Setup & Steps\n\n", "steps"},
		{"other steps", "## Steps\n", "## Steps to undo it\n\n1. a\n\n## Do it\n", ""},
		{"a joined index heading", "Advanced Workflows", "Recipes and Advanced Workflow Guides", ""},
		{"the index's title is no section", "# Guides\n\n## Advanced Workflows", "# Getting started with us\n\n## Drafts", "index"},
		{"no see also", "## 📖 See Also", "", "see-also"},
		{"text after the back-link", "(README.md)\n", "(README.md)\n\nBye.\n", "back-link"},
		{"a back-link by reference", "(README.md)\n", "[up]\n\n[up]: ./README.md#guides\n", ""},
		{"listed elsewhere", "Advanced Workflows", "Drafts", "index"},
		{"a dead link", "https://example.com)", "gone.md)", "links"},
		{"a link in the wrong case", "https://example.com)", "Ship.md)", "links"},
		{"a dead anchor", "https://example.com)", "#nowhere)", "links"},
		{"an anchor with an emoji", "https://example.com)", "#-tip)", ""},
		{"a link in code", "Rest.", "`[x](gone.md)`", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			for name, text := range map[string]string{"README.md": goodIndex, "ship.md": goodGuide} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(strings.ReplaceAll(text, c.old, c.new)), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			checked, err := checklists.Guides(checklists.GuideOptions{Root: dir, Dir: dir})
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, f := range checked.Findings {
				got = append(got, f.Rule)
			}
			if !slices.Equal(got, strings.Fields(c.want)) {
				t.Errorf("got %+v, want %q", checked.Findings, c.want)
			}
		})
	}
}
