package removal

import (
	"slices"
	"strings"
	"sync"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// address is what must be equal for a declaration to be the same one on both sides.
type address struct {
	kind               kinds
	scope, owner, name string
	borrowed, inCode   bool
	inForce            bool // so that a sample's does not pass for the product's
}

func addressOf(d *document, decl source.Decl) address {
	at := address{kind: kindSets[decl.Kind], owner: decl.Owner, name: decl.Name, inForce: d.isInForce() && !d.onlyDescribes()}
	switch {
	case decl.Kind.TopLevel():
		at.scope = d.scope()
	case (anchors | subcommands | tasks).has(decl.Kind):
		at.scope = d.path
	case (flags | settings).has(decl.Kind):
		at.borrowed = decl.Borrowed
		at.inCode = d.language.IsCode()
	}
	return at
}

// declaredBy holds the addresses that one side of the change has.
func (c *change) declaredBy(side func(*edit) *document) map[address]bool {
	declared := map[address]bool{}
	for _, e := range c.edits {
		d := side(e)
		if d == nil {
			continue
		}
		for _, decl := range d.outline().Decls {
			declared[addressOf(d, decl)] = true
		}
	}
	return declared
}

// findLostNames adds what the changed files declared before, and do not now.
func (a *analysis) findLostNames() {
	before := a.declaredBy(func(e *edit) *document { return e.before })
	after := a.declaredBy(func(e *edit) *document { return e.after })
	for _, e := range a.edits {
		if e.before == nil {
			continue
		}
		fresh := e.freshDeclarations(before)
		for _, decl := range e.before.outline().Decls {
			at := addressOf(e.before, decl)
			catchAll := at
			catchAll.name = source.AnyName
			if after[at] || after[catchAll] || !e.owned(decl) {
				continue
			}
			after[at] = true // once is enough
			t := &Thing{Decl: decl, Path: e.before.path, Planned: e.planned, home: e.before, homeNow: e.after, private: !e.before.isInForce()}
			t.siblings = sync.OnceValue(func() []string { return e.before.siblings(decl) })
			t.RenamedTo = t.successor(fresh)
			a.things = append(a.things, t)
		}
	}
}

// owned reports whether a declaration of the old side was the project's to remove.
func (e *edit) owned(decl source.Decl) bool {
	switch {
	case decl.Name == source.AnyName || e.deleted && e.before.onlyDescribes() || e.before.role() == Changelog:
		return false
	case decl.Kind == source.Export && e.after.importsEverything():
		return false
	case decl.Kind == source.Anchor:
		return !e.deleted
	case decl.Kind == source.Dependency && e.before.roleOfPath(e.Old.Path) == Test:
		return !decl.Borrowed
	case !e.before.isInForce():
		return decl.Kind.TopLevel() && e.before.role() != Fixture
	case decl.Kind == source.Assigned: // a compiled language has declared all that is its own
		return e.before.isProduct() && spelling.Distinctive(decl.Name) && !e.before.language.Compiled && !decl.Borrowed
	case decl.Kind == source.Quoted:
		return e.before.isProduct()
	}
	return !decl.Borrowed || (settings | dependencies).has(decl.Kind)
}

// maxFreshDeclarations is how many a file may gain before it counts as rewritten, with no names to pair.
const maxFreshDeclarations = 200

func (e *edit) freshDeclarations(before map[address]bool) []source.Decl {
	if e.after == nil {
		return nil
	}
	fresh := slices.DeleteFunc(slices.Clone(e.after.outline().Decls), func(d source.Decl) bool { return before[addressOf(e.after, d)] })
	if len(fresh) > maxFreshDeclarations {
		return nil
	}
	return fresh
}

// successor is the new name of a declaration: the one whose first lines read
// the same but for the name, or the only new one that shares most of its words.
func (t *Thing) successor(fresh []source.Decl) string {
	shape := func(d *document, decl source.Decl) string {
		text := d.lineFrom(decl.At, 0) + d.lineFrom(decl.At, 1) + d.lineFrom(decl.At, 2)
		return strings.Join(strings.Fields(strings.ReplaceAll(text, decl.Name, "")), "")
	}
	var similar []string
	for _, decl := range fresh {
		if decl.Kind != t.Kind || decl.Owner != t.Owner {
			continue
		}
		if shape(t.home, t.Decl) == shape(t.homeNow, decl) && !dependencies.has(t.Kind) {
			return decl.Name
		}
		words := spelling.Words(t.word())
		if 2*countShared(words, spelling.Words(decl.Name)) > len(words) {
			similar = append(similar, decl.Name)
		}
	}
	if len(similar) != 1 {
		return ""
	}
	return similar[0]
}

func countShared(a, b []string) (n int) {
	for _, name := range a {
		if slices.Contains(b, name) {
			n++
		}
	}
	return n
}

// siblings lists what else the owner of a declaration has in the file.
func (d *document) siblings(of source.Decl) (others []string) {
	for _, decl := range d.outline().Decls {
		if decl.Owner == of.Owner && decl.Kind == of.Kind && decl.Name != of.Name {
			others = append(others, decl.Name)
		}
	}
	return others
}
