package guide

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"devtool/internal/config"
	"devtool/internal/words"
)

// Placeholder stands in for a recording that is still to be made.
const Placeholder = "<!-- TODO: Add GIF recording for this workflow -->"

// Problem is one way in which a page misses an item.
type Problem struct {
	Line          int
	Message, Hint string
}

// Checker checks the guides of one folder.
type Checker struct {
	Items map[string]config.GuideItem
	Index *Page  // nil when the folder has none
	Root  string // what a link that starts with a slash is relative to
}

// Check applies one item to a guide. An item without a check of its own asks for a section.
func (c *Checker) Check(name string, p *Page) []Problem {
	switch item := c.Items[name]; name {
	case "goal":
		return goal(p)
	case "steps":
		return steps(p, item)
	case "recording":
		return recording(p)
	case "tip", "see-also":
		return c.closingSection(p, name)
	case "back-link":
		return c.backLink(p)
	case "index":
		return c.listed(p, item.Headings)
	case "links":
		return c.links(p)
	default:
		return section(p, item.Headings)
	}
}

func problem(line int, hint, format string, args ...any) []Problem {
	return []Problem{{line, fmt.Sprintf(format, args...), hint}}
}

func either(titles []string) string { return `"` + strings.Join(titles, `" or "`) + `"` }

func goal(p *Page) []Problem {
	const hint = "open with one sentence, right under the title, that says what the reader will get done"
	for i, b := range p.blocks {
		if i == 0 && b.level > 0 || b.level == 1 || b.text == "" && (b.html != "" || b.links != nil) { // the title, comments, badges
			continue
		}
		if b.node.Kind() != ast.KindParagraph && b.node.Kind() != ast.KindBlockquote || strings.HasPrefix(b.text, "|") {
			return problem(b.line, hint, "does not open with a goal")
		}
		if n := sentences(b.text); n > 1 {
			return problem(b.line, hint, "the goal has %d sentences, not one", n)
		}
		return nil
	}
	return problem(1, hint, "does not open with a goal")
}

func sentences(text string) int {
	words, n := strings.Fields(text), 1
	for i := 0; i+1 < len(words); i++ {
		word, next := strings.Trim(words[i], `"'()”’`), []rune(strings.TrimLeft(words[i+1], `"'(“‘`) + " ")[0]
		abbreviation := slices.Contains([]string{"e.g.", "i.e.", "vs.", "cf.", "approx.", "no.", "dr.", "mr.", "ms.", "u.s."}, strings.ToLower(word))
		if word != "" && strings.ContainsAny(word[len(word)-1:], ".?!") && !strings.HasSuffix(word, "..") && !abbreviation &&
			(!unicode.IsLower(next) || word[len(word)-1] == '.' && word != "etc.") {
			n++
		}
	}
	return n
}

// steps counts the numbered list under a "Steps" heading, else headings such
// as "Step 1", else the longest numbered list.
func steps(p *Page, item config.GuideItem) []Problem {
	blocks := p.blocks
	if i := slices.IndexFunc(blocks, func(b block) bool { return b.level > 1 && b.label == "steps" }); i >= 0 {
		blocks = p.section(i)
	}
	var count, line, run, runLine, headings, headingLine int
	for _, b := range blocks {
		if number := strings.TrimPrefix(b.label, "step "); b.level > 1 && number != "" && unicode.IsDigit(rune(number[0])) {
			if headings++; headings == 1 {
				headingLine = b.line
			}
		}
		list, ok := b.node.(*ast.List)
		if !ok || !list.IsOrdered() {
			continue
		}
		if run == 0 || list.Start != run+1 { // else it goes on after an example or a picture
			run, runLine = 0, b.line
		}
		if run += list.ChildCount(); run > count {
			count, line = run, runLine
		}
	}
	if headings > 1 {
		count, line = headings, headingLine
	}
	if count >= item.Min && count <= item.Max {
		return nil
	}
	hint := "write the steps as one numbered list"
	if count > item.Max {
		hint = "merge steps, or split the guide"
	}
	return problem(max(line, 1), hint, "has %s, not %d to %d", words.Count(count, "numbered step"), item.Min, item.Max)
}

func section(p *Page, titles []string) []Problem {
	i := p.find(titles)
	if i < 0 {
		return problem(1, "add a heading "+either(titles), "has no %s section", either(titles[:min(len(titles), 2)]))
	}
	if blocks := p.section(i); blocks[0].level > 0 && len(blocks) == 1 {
		return problem(blocks[0].line, "write something under the heading", "the section %q is empty", blocks[0].text)
	}
	return nil
}

func recording(p *Page) []Problem {
	for _, b := range p.blocks {
		if strings.Contains(normal(b.html), normal(Placeholder)) || strings.Contains(b.html, "<video") || slices.ContainsFunc(b.links, isRecording) {
			return nil
		}
	}
	return problem(1, "embed a GIF or a video, or add "+Placeholder, "has no recording, and no placeholder for one")
}

func isRecording(l link) bool {
	target, _, _ := strings.Cut(strings.ToLower(l.target), "?")
	return slices.Contains([]string{".gif", ".mp4", ".webm", ".mov", ".cast", ".apng"}, path.Ext(target)) ||
		slices.ContainsFunc([]string{"asciinema.org/a/", "youtube.com/watch", "youtu.be/", "vimeo.com/", "loom.com/share", "/user-attachments/assets/"},
			func(host string) bool { return strings.Contains(target, host) })
}

// closingSection wants the section, with only the later closing sections after it.
func (c *Checker) closingSection(p *Page, name string) []Problem {
	titles := c.Items[name].Headings
	i := p.find(titles)
	if i < 0 {
		return section(p, titles[:1])
	}
	for _, b := range p.blocks[i+1:] {
		list, ok := b.node.(*ast.List)
		ends := b.level > 0 && (p.blocks[i].level == 0 || b.level <= p.blocks[i].level) || ok && list.IsOrdered() && p.blocks[i].level == 0
		if name == "tip" && b.titled(c.Items["see-also"].Headings) {
			break
		}
		if ends {
			return problem(p.blocks[i].line, "end the guide with the Tip, the See Also and the back-link, in that order", "%q is not at the end", titles[0])
		}
	}
	return section(p, titles)
}
