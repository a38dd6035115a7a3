package guide

import "slices"

// section wants a section with one of the titles, and something in it.
func section(p *Page, titles []string) []Problem {
	return anySection(p, titles, titles[:min(len(titles), 2)], p.filled)
}

// closingSection wants the section, with only the later closing sections after it.
func (c *Checker) closingSection(p *Page, name string) []Problem {
	const hint = "end the guide with the Tip, the See Also and the back-link, in that order"
	titles := c.Items[name].Headings
	var mayFollow []string
	if name == "tip" {
		mayFollow = c.Items["see-also"].Headings
	}
	return anySection(p, titles, titles[:1], func(i int) []Problem {
		if !p.isLast(i, mayFollow) {
			return problem(p.blocks[i].line, hint, "%q is not at the end", titles[0])
		}
		return p.filled(i)
	})
}

// anySection passes when one section with one of the titles passes the check,
// and otherwise gives the problems of the last.
func anySection(p *Page, titles, suggested []string, check func(i int) []Problem) []Problem {
	problems := problem(1, "add a heading "+either(suggested), "has no %s section", either(suggested))
	for i, b := range p.blocks {
		if !b.titled(titles) {
			continue
		}
		problems = check(i)
		if problems == nil {
			break
		}
	}
	return problems
}

func (p *Page) filled(i int) []Problem {
	b := p.blocks[i]
	if b.level > 0 && len(p.section(i)) == 1 {
		return problem(b.line, "write something under the heading", "the section %q is empty", b.text)
	}
	return nil
}

// isLast reports whether the section at i runs to the end of the page, or to one that may follow it.
func (p *Page) isLast(i int, mayFollow []string) bool {
	opener := p.blocks[i]
	for _, b := range p.blocks[i+1:] {
		if b.titled(mayFollow) {
			return true
		}
		stepsGoOn := opener.level == 0 && b.numberedList() != nil
		if b.closes(opener) || stepsGoOn {
			return false
		}
	}
	return true
}

// section is the block at i and all up to the next heading of its level or above.
func (p *Page) section(i int) []block {
	length := slices.IndexFunc(p.blocks[i+1:], func(b block) bool { return b.closes(p.blocks[i]) })
	if length < 0 {
		return p.blocks[i:]
	}
	return p.blocks[i : i+1+length]
}

// closes reports whether b ends the section of the opener. Any heading ends a callout's.
func (b block) closes(opener block) bool {
	if b.level == 0 {
		return false
	}
	return opener.level == 0 || b.level <= opener.level
}
