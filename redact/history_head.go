package redact

import (
	"slices"
	"sync"

	"devtool/internal/git"
	"devtool/internal/report"
)

// headValues is the values that the rules find in HEAD's files.
type headValues struct {
	hashes map[[16]byte]bool
	// partial means that some file could not be read, so a value that was not seen may still be there.
	partial bool
}

func (v *headValues) add(found inventory, err error) {
	v.partial = v.partial || err != nil || len(found.unlisted) > 0
	for _, o := range found.listed {
		v.hashes[o.hash] = true
	}
}

func (v *headValues) has(o occurrence) bool { return v.hashes[o.hash] }

// readHead looks for the additions' values in their own files first, and in the
// other files only if one has left its own. It gives nil where there is nothing to say.
func (h *history) readHead(additions []addition) (*headValues, error) {
	if len(additions) == 0 {
		return nil, nil
	}
	head, err := h.repo.Lookup(h.ctx, "HEAD^{commit}")
	if err != nil || head == "" {
		return nil, err
	}
	entries, err := h.repo.Tree(h.ctx, head)
	if err != nil {
		return nil, err
	}
	paths := map[string]bool{}
	for _, a := range additions {
		paths[a.path] = true
	}
	values := &headValues{hashes: map[[16]byte]bool{}}
	own := slices.DeleteFunc(slices.Clone(entries), func(e git.Entry) bool { return !paths[e.Path] })
	if err := h.addValues(values, own); err != nil {
		return nil, err
	}
	hasLeft := func(a addition) bool {
		return slices.ContainsFunc(a.found.listed, func(o occurrence) bool { return !values.has(o) })
	}
	if !slices.ContainsFunc(additions, hasLeft) {
		return values, nil
	}
	return values, h.addValues(values, slices.DeleteFunc(entries, func(e git.Entry) bool { return paths[e.Path] }))
}

func (h *history) addValues(values *headValues, entries []git.Entry) error {
	var unread []git.Entry
	for _, entry := range entries {
		found, wasRead := h.blobs[h.keyOf(entry)]
		values.add(found, nil)
		if !wasRead {
			unread = append(unread, entry)
		}
	}
	feed := func(send func(git.Entry)) error {
		for _, entry := range unread {
			send(entry)
		}
		return nil
	}
	var mu sync.Mutex
	return inParallel(h.ctx, h.Redactor, len(unread), feed, func(w *worker, entry git.Entry) {
		found, err := w.readBlob(entry)
		mu.Lock()
		defer mu.Unlock()
		values.add(found, err)
	})
}

// findingsAgainst is findingsOf, with whether each value is still at HEAD, unless head is nil.
func (h *history) findingsAgainst(head *headValues, a addition) []report.Finding {
	if head == nil {
		return h.findingsOf(a, h.asCommitted())
	}
	var all []report.Finding
	for _, atHead := range []bool{true, false} {
		part := a
		part.found = a.found.only(func(o occurrence) bool { return head.has(o) == atHead })
		for _, f := range h.findingsOf(part, h.asCommitted()) {
			isListed := f.Line > 0
			if atHead || isListed && !head.partial {
				f.AtHead = &atHead
			}
			all = append(all, f)
		}
	}
	return all
}
