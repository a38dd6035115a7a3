package removal

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/outline"
)

// inferFiles adds the files and folders that went.
func (a *analysis) inferFiles() {
	folders := map[string]bool{}
	for _, e := range a.edits {
		name := e.New.Path
		role := a.Role(name)
		if !e.deleted || role == Skipped || role == Changelog || a.exists(name) {
			continue
		}
		t := Thing{Decl: outline.Decl{Kind: File, Name: name}, Path: name, MovedTo: e.movedTo, Planned: e.planned, private: role == Sample}
		a.things = append(a.things, &t)
		for dir := path.Dir(name); dir != "." && !a.exists(dir) && !folders[dir]; dir = path.Dir(dir) {
			folder := t
			folder.Kind, folder.Name, folder.Path, folders[dir] = Folder, dir, dir, true
			if folder.MovedTo, _ = strings.CutSuffix(e.movedTo, name[len(dir):]); folder.MovedTo == e.movedTo {
				folder.MovedTo = ""
			}
			a.things = append(a.things, &folder)
		}
	}
}

// identity is what must be equal for a declaration to be the same one after the change.
type identity struct {
	kind               outline.Kind
	scope, owner, name string
	borrowed           bool
}

func identify(file string, d outline.Decl) identity {
	switch {
	case d.Kind.TopLevel():
		return identity{kind: outline.Export, scope: scope(file), name: d.Name}
	case d.Kind == outline.Parameter:
		return identity{kind: d.Kind, owner: d.Owner, name: d.Name}
	case d.Kind.Member():
		return identity{kind: outline.Field, owner: d.Owner, name: d.Name}
	case d.Kind == outline.Subcommand || d.Kind == outline.Task:
		return identity{kind: d.Kind, scope: file, name: d.Name}
	}
	return identity{kind: d.Kind, owner: d.Owner, name: d.Name, borrowed: d.Borrowed}
}

// declarations is what one side of the changed files declares, by identity and by name alone.
type declarations map[identity]bool

func (s declarations) add(d *document) {
	if d == nil || d.role() == Doc {
		return
	}
	for _, decl := range d.outline().Decls {
		s[identify(d.path, decl)], s[identity{name: decl.Name}] = true, true
	}
}

// inferDeclarations adds what the changed files declared before, and do not now.
func (a *analysis) inferDeclarations() {
	before, after, arrived := declarations{}, declarations{}, map[identity]string{}
	edits := slices.DeleteFunc(slices.Clone(a.edits), func(e *edit) bool {
		return a.untouched(e.New.Path) || e.after != nil && e.after.outline().Broken
	})
	for _, e := range edits {
		before.add(e.before)
		after.add(e.after)
	}
	for _, e := range edits {
		if e.after == nil || e.after.role() == Doc {
			continue
		}
		for _, d := range e.after.outline().Decls {
			if id := identify(e.after.path, d); !before[id] && (!d.Borrowed || d.Kind == outline.Export) && d.Kind != outline.Parameter {
				arrived[identity{kind: id.kind, name: id.name}] = e.after.path
			}
		}
		for _, imported := range e.after.outline().Imports { // a module that imports a name still has it
			after[identity{kind: outline.Export, scope: modulePath(e.after.path), name: cmp.Or(imported.Local, imported.Name)}] = true
		}
	}
	for _, e := range edits {
		if e.before != nil && e.before.role() != Doc && e.before.role() != Skipped {
			a.inferFrom(e, after, before, arrived)
		}
	}
}

func (a *analysis) inferFrom(e *edit, after, before declarations, arrived map[identity]string) {
	role, decls := e.before.role(), e.before.outline().Decls
	stubs := e.deleted && (strings.HasSuffix(e.Old.Path, ".d.ts") || strings.HasSuffix(e.Old.Path, ".pyi")) // what they describe may stay
	private := role == Test || role == Mock || role == Sample || stubs
	owned := map[string][]string{}
	for _, d := range decls {
		if key := string(identify("", d).kind) + d.Owner; d.Owner != "" {
			owned[key] = append(owned[key], d.Name)
		}
	}
	var fresh []outline.Decl
	if e.after != nil {
		fresh = slices.DeleteFunc(slices.Clone(e.after.outline().Decls), func(d outline.Decl) bool { return before[identify(e.after.path, d)] })
	}
	for _, d := range decls {
		id := identify(e.before.path, d)
		anyName := id
		anyName.name = outline.AnyName
		movedTo := arrived[identity{kind: id.kind, name: id.name}]
		if after[id] || after[anyName] && (d.Kind == outline.Parameter || d.Kind == outline.Export || movedTo != "") || d.Name == outline.AnyName || private && !d.Kind.TopLevel() ||
			movedTo != "" && !d.Kind.TopLevel() {
			continue
		}
		after[id] = true // once is enough
		t := &Thing{Decl: d, Path: e.before.path, MovedTo: movedTo, Planned: e.planned, private: private, siblings: owned[string(id.kind)+d.Owner]}
		t.orphaned = d.Owner != "" && !after[identity{name: d.Owner}]
		t.overrides = d.Inherits && hasAny(e.before.text, "super()."+d.Name, "super."+d.Name, "self)."+d.Name, "override "+d.Name, "self."+d.Name+" =")
		if d.Kind == outline.Value {
			t.carriers = carriers(e.before.text, d.Owner)
		}
		if movedTo == "" && len(fresh) < 200 {
			t.RenamedTo = successor(e, d, fresh)
		}
		a.things = append(a.things, t)
	}
}

// carriers names the fields and functions that are declared with a type.
func carriers(text, typeName string) []string {
	names := []string{strings.TrimPrefix(typeName, "--")}
	for at := range outline.Occurrences(text, typeName) {
		before := strings.TrimRight(text[outline.LineSpan(text, at).Start:at], " :?->")
		if strings.HasSuffix(before, ")") {
			before = before[:max(0, strings.LastIndexByte(before, '('))]
		}
		if name := lastWord(before); name != "" && !outline.OneOf(name, "type enum class as") {
			names = append(names, name)
		}
	}
	return names
}

// successor is the new name of a declaration: the one whose first lines read
// the same but for the name, or the only new one that shares most of its words.
func successor(e *edit, old outline.Decl, fresh []outline.Decl) string {
	shape := func(d *document, decl outline.Decl, lines int) string {
		text := ""
		for n := range lines {
			text += d.line(d.lineNumber(decl.At) + n)
		}
		return strings.Join(strings.Fields(strings.ReplaceAll(text, decl.Name, "")), "")
	}
	var similar []string
	for _, d := range fresh {
		if d.Kind != old.Kind || d.Owner != old.Owner {
			continue
		}
		words, shared := outline.Words(old.Name[strings.LastIndexByte(old.Name, '.')+1:]), 0
		for _, word := range outline.Words(d.Name) {
			if slices.Contains(words, word) {
				shared++
			}
		}
		if shared == 0 && e.after.language.IsData() { // the entries of a manifest all start alike
			if shape(e.before, old, 5) == shape(e.after, d, 5) {
				return d.Name
			}
			continue
		}
		if shape(e.before, old, 3) == shape(e.after, d, 3) || outline.Fold(d.Name) == outline.Fold(old.Name) {
			return d.Name
		}
		if line := shape(e.before, old, 1); line == shape(e.after, d, 1) && (shared > 0 || len(line) > 20) || 2*shared > len(words) {
			similar = append(similar, d.Name)
		}
	}
	if len(similar) == 1 {
		return similar[0]
	}
	return ""
}
