package removal

import (
	"bytes"
	"context"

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
	for i, t := range a.things {
		matcher.Add(t.word(), i)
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
		matcher.Find(text, func(thing, start, end int) {
			m := mention{document: load(), thing: a.things[thing], run: a, start: start, end: end}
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
			m.thing.mentions = append(m.thing.mentions, m)
		}
	}
	a.readProject(documents)
	a.findDeadGlobs(documents)
	return nil
}
