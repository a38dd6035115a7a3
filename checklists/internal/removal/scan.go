package removal

import (
	"context"
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/outline"
	"devtool/internal/git"
)

// matcher finds any spelling of many names in one pass, at a cost that does
// not grow with their number. It hashes each run of letters and digits without
// regard to case, and goes on over a separator while some name starts that way.
type matcher struct {
	letter [256]bool
	filter [1 << 12]uint64  // a bit for each key of names
	names  map[uint64][]int // by hash: the things so called, or none for the start of a name
}

const hashPrime = 1099511628211

func newMatcher() *matcher {
	x := &matcher{names: map[uint64][]int{}}
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") {
		x.letter[c] = true
	}
	return x
}

func (x *matcher) add(name string, thing int) {
	var hash uint64
	for _, word := range outline.Words(name) {
		for i := range len(word) {
			if x.letter[word[i]] {
				hash = (hash + uint64(word[i]|0x20)) * hashPrime
			}
		}
		x.filter[hash>>20%(1<<12)] |= 1 << (hash >> 32 % 64)
		x.names[hash] = slices.Clip(x.names[hash])
	}
	if hash != 0 && !slices.Contains(x.names[hash], thing) {
		x.names[hash] = append(x.names[hash], thing)
	}
}

func (x *matcher) find(text []byte, found func(thing, start, end int)) {
	for start := 0; start < len(text); start++ {
		if !x.letter[text[start]] {
			continue
		}
		var hash uint64
		for i, first := start, start; ; i++ {
			for ; i < len(text) && x.letter[text[i]]; i++ {
				hash = (hash + uint64(text[i]|0x20)) * hashPrime
			}
			if start == first {
				start = i
			}
			if x.filter[hash>>20%(1<<12)]&(1<<(hash>>32%64)) == 0 {
				break
			}
			things, known := x.names[hash]
			for _, thing := range things {
				found(thing, first, i)
			}
			if !known || i+1 >= len(text) || !x.letter[text[i+1]] || strings.IndexByte("-_. :", text[i]) < 0 {
				break
			}
		}
	}
}

// anchor is the part of a thing's name that every mention of it holds.
func (t *Thing) anchor() string {
	switch t.Kind {
	case File, Import:
		return moduleName(t.Name)
	case Folder:
		return path.Base(t.Name)
	case outline.Setting, outline.CommandID:
		return t.Name[strings.LastIndexByte(t.Name, '.')+1:]
	}
	return t.Name
}

// scan reads every file once, and gives each thing its mentions.
func (a *analysis) scan(ctx context.Context) error {
	if len(a.things) == 0 {
		return nil
	}
	x := newMatcher()
	for i, t := range a.things {
		x.add(t.anchor(), i)
	}
	type hit struct{ thing, start, end int32 }
	entries, documents, hits := make([]git.Entry, len(a.paths)), make([]*document, len(a.paths)), make([][]hit, len(a.paths))
	search := func(i int, text []byte) {
		x.find(text, func(thing, start, end int) { hits[i] = append(hits[i], hit{int32(thing), int32(start), int32(end)}) })
		if documents[i] == nil && (hits[i] != nil || isProjectFile(a.paths[i])) {
			documents[i] = a.newDocument(a.paths[i], text)
		}
	}
	for i, name := range a.paths {
		if e := a.edited[name]; e == nil {
			entries[i] = a.head[name]
		} else if documents[i] = e.after; e.after != nil {
			search(i, []byte(e.after.text))
		}
	}
	if err := a.read(ctx, entries, search); err != nil {
		return err
	}
	counts := make([]int, len(a.things))
	for _, inFile := range hits {
		for _, h := range inFile {
			counts[h.thing]++
		}
	}
	for i, t := range a.things {
		t.mentions = make([]mention, 0, counts[i])
	}
	for i, d := range documents {
		if d != nil && isProjectFile(d.path) && (d.role() == Source || d.role() == Data || d.role() == Wiring) {
			a.project.read(d)
		}
		for _, h := range hits[i] {
			t := a.things[h.thing]
			t.mentions = append(t.mentions, mention{d, int(h.start), int(h.end)})
		}
	}
	a.project.readLayout(a.change)
	return nil
}
