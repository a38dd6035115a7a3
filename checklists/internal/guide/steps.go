package guide

import (
	"slices"

	"devtool/internal/config"
	"devtool/internal/words"
)

// tally is a number of steps, and the line of the first.
type tally struct{ count, line int }

// steps counts headings such as "Step 1", or else the longest numbered list.
func (c *Checker) steps(p *Page, item config.GuideItem) []Problem {
	blocks := stepBlocks(p)
	found := c.stepHeadings(blocks)
	if found.count <= 1 {
		found = longestList(blocks)
	}
	if found.count >= item.Min && found.count <= item.Max {
		return nil
	}
	hint := "write the steps as one numbered list"
	if found.count > item.Max {
		hint = "merge steps, or split the guide"
	}
	return problem(max(found.line, 1), hint, "has %s, not %d to %d", words.Count(found.count, "numbered step"), item.Min, item.Max)
}

// stepBlocks is what stands under the "Steps" heading, or else the whole page.
func stepBlocks(p *Page) []block {
	exact := func(b block) bool { return b.level > 1 && b.label == "steps" }
	// No preposition ends the name: "Steps to undo it" are not the guide's own.
	dressed := func(b block) bool { return b.level > 1 && holdsTitle(b.name, "Steps", nil) }
	for _, opens := range []func(block) bool{exact, dressed} {
		if i := slices.IndexFunc(p.blocks, opens); i >= 0 {
			return p.section(i)[1:]
		}
	}
	return p.blocks
}

func (c *Checker) stepHeadings(blocks []block) tally {
	var found tally
	for _, b := range blocks {
		if !c.isStepHeading(b) {
			continue
		}
		if found.count == 0 {
			found.line = b.line
		}
		found.count++
	}
	return found
}

// isStepHeading tells "Step 1" and "1. Install" from a numbered section such as "7. Tips".
func (c *Checker) isStepHeading(b block) bool {
	if b.level <= 1 {
		return false
	}
	if !startsWithDigit(b.label) {
		return isStepLabel(b.label)
	}
	return !b.titled(slices.Concat(c.Items["context"].Headings, c.Items["tip"].Headings, c.Items["see-also"].Headings))
}

func longestList(blocks []block) tally {
	var longest, run tally
	for _, b := range blocks {
		list := b.numberedList()
		if list == nil {
			continue
		}
		goesOn := run.count > 0 && list.Start == run.count+1 // after an example or a picture
		if !goesOn {
			run = tally{line: b.line}
		}
		run.count += list.ChildCount()
		if run.count > longest.count {
			longest = run
		}
	}
	return longest
}
