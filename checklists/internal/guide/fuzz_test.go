package guide

import (
	"strings"
	"testing"

	"devtool/internal/config"
)

func FuzzProblemsLieOnLinesOfThePage(f *testing.F) {
	f.Add("---\na: b\n---\n# T\n\nOne. Two.\n\n## Step 1\n\n1. <img src='a.gif'>\n\n> [!TIP]\n\n[a](b)\n")
	f.Fuzz(func(t *testing.T, text string) {
		titles := config.GuideItem{Headings: []string{"Tip"}, Min: 5, Max: 8}
		page := Parse("/guides/a.md", []byte(text))
		c := NewChecker(map[string]config.GuideItem{"steps": titles, "tip": titles, "index": titles}, page, "")
		for _, name := range []string{"goal", "steps", "recording", "tip", "back-link", "index"} {
			for _, p := range c.Check(name, page) {
				if p.Line < 1 || p.Line > strings.Count(text, "\n")+1 {
					t.Errorf("%s: line %d", name, p.Line)
				}
			}
		}
	})
}
