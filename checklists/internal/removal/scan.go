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
	filter [1 << 12]uint64  // a bit for each key of names
	names  map[uint64][]int // by hash: the things so called, or none for the start of a name
}

const hashPrime = 1099511628211

func letter(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 }

func (x *matcher) add(name string, thing int) {
	var hash uint64
	for _, word := range outline.Words(name) {
		for i := range len(word) {
			if letter(word[i]) {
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

func (x *matcher) find(text []byte, found func(things []int, start, end int)) {
	for start := 0; start < len(text); start++ {
		if !letter(text[start]) {
			continue
		}
		var hash uint64
		for i, first := start, start; ; i++ {
			for ; i < len(text) && letter(text[i]); i++ {
				hash = (hash + uint64(text[i]|0x20)) * hashPrime
			}
			if start == first {
				start = i
			}
			if x.filter[hash>>20%(1<<12)]&(1<<(hash>>32%64)) == 0 {
				break
			}
			things, known := x.names[hash]
			if len(things) > 0 {
				found(things, first, i)
			}
			if !known || i+1 >= len(text) || !letter(text[i+1]) || strings.IndexByte("-_. :", text[i]) < 0 {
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
	x := &matcher{names: map[uint64][]int{}}
	for i, t := range a.things {
		x.add(t.anchor(), i)
	}
	type hit struct {
		things     []int
		start, end int
	}
	entries, documents, hits := make([]git.Entry, len(a.paths)), make([]*document, len(a.paths)), make([][]hit, len(a.paths))
	search := func(i int, text []byte) {
		x.find(text, func(things []int, start, end int) { hits[i] = append(hits[i], hit{things, start, end}) })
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
	for i, d := range documents {
		if d != nil && isProjectFile(d.path) && (d.role() == Source || d.role() == Data || d.role() == Wiring) {
			a.project.read(d)
		}
		for _, h := range hits[i] {
			for _, thing := range h.things {
				a.things[thing].mentions = append(a.things[thing].mentions, mention{d, h.start, h.end})
			}
		}
	}
	a.project.readLayout(a.change)
	return nil
}
