package removal

import (
	"bytes"
	"context"
	"slices"
	"unicode"

	"devtool/checklists/internal/languages"
	"devtool/checklists/internal/spelling"
	"devtool/internal/git"
)

// scan reads every file once, gives each thing its mentions, and learns what the project is called.
func (a *analysis) scan(ctx context.Context) error {
	if len(a.things) == 0 {
		return nil
	}
	matcher := spelling.NewMatcher()
	groups := groupByWord(a.things)
	for i, group := range groups {
		matcher.Add(group[0].word(), i)
	}
	all := a.head.paths
	entries := make([]git.Entry, len(all))
	documents := make([]*document, len(all))
	mentions := make([][]mention, len(all))
	search := func(i int, text []byte) {
		load := func() *document {
			if documents[i] == nil {
				documents[i] = a.newDocument(all[i], text)
			}
			return documents[i]
		}
		matcher.Find(text, func(group, start, end int) {
			first := groups[group][0]
			if paths.has(first.Kind) && isBareNumber(text, start, end) {
				return
			}
			m := mention{document: load(), thing: first, run: a, start: start, end: end}
			m.spelled = m.compareSpelling()
			mentions[i] = append(mentions[i], m)
		})
		mayHoldGlob := bytes.ContainsRune(text, '*') && !languages.Detect(all[i], "").IsCode()
		if mayHoldGlob || isFrontPage(all[i]) || languages.NamesPackage(all[i]) {
			load()
		}
	}
	for i, name := range all {
		if err := ctx.Err(); err != nil {
			return err
		}
		switch e := a.edited[name]; {
		case e == nil:
			entries[i] = a.head.files[name]
		case e.after != nil:
			documents[i] = e.after
			search(i, []byte(e.after.text))
		}
	}
	if err := a.read(ctx, entries, search); err != nil {
		return err
	}
	for _, inFile := range mentions {
		for _, m := range inFile {
			m.thing.shared = append(m.thing.shared, m)
		}
	}
	for _, group := range groups {
		for _, t := range group {
			t.shared = group[0].shared
		}
	}
	a.readProject(documents)
	a.findDeadGlobs(documents)
	return nil
}

// groupByWord puts together the things that have the same mentions, as a function does that every deleted file had.
func groupByWord(things []*Thing) (groups [][]*Thing) {
	type search struct {
		word   string
		isPath bool
	}
	numbers := map[search]int{}
	for _, t := range things {
		key := search{t.word(), paths.has(t.Kind)}
		number, known := numbers[key]
		if !known {
			number = len(groups)
			numbers[key] = number
			groups = append(groups, nil)
		}
		groups[number] = append(groups[number], t)
	}
	return groups
}

// ownMentions is the mentions of a thing's word, as mentions of that thing.
func (t *Thing) ownMentions() []mention {
	mentions := slices.Clone(t.shared)
	for i := range mentions {
		mentions[i].thing = t
	}
	return mentions
}

// isBareNumber finds digits that are no part of a path. A project has millions, and they name no file such as 1.sql.
func isBareNumber(text []byte, start, end int) bool {
	if len(bytes.TrimLeft(text[start:end], "0123456789")) > 0 {
		return false
	}
	isLetter := func(at int) bool { return at >= 0 && at < len(text) && unicode.IsLetter(rune(text[at])) }
	joins := func(at, beyond int) bool {
		if at < 0 || at >= len(text) {
			return false
		}
		return text[at] == '/' || text[at] == '\\' || text[at] == '.' && isLetter(beyond)
	}
	return !joins(start-1, start-2) && !joins(end, end+1)
}
