package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/languages"
	"devtool/checklists/internal/source"
	"devtool/internal/git"
)

// findLostPaths adds the files and folders that went, and the services that they set up.
func (a *analysis) findLostPaths() {
	seen := map[string]bool{}
	ignored := a.newlyIgnored()
	for _, e := range a.edits {
		name := e.New.Path
		role := a.Role(name)
		isNoPage := (role == Changelog || role == Skipped) && (strings.Contains(name, "/") || languages.Detect(name, "").Form != source.Prose)
		if !e.deleted || isNoPage || a.head.has(name) || ignored.Has(name) {
			continue
		}
		file := Thing{Decl: source.Decl{Kind: File, Name: name}, Path: name, MovedTo: e.movedTo, Planned: e.planned, home: e.before}
		file.private = role == Fixture || role == Example
		a.things = append(a.things, &file)
		a.addServiceOf(name)
		for dir := path.Dir(name); dir != "." && !a.head.has(dir) && !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			folder := file
			folder.Kind, folder.Name, folder.Path, folder.MovedTo = Folder, dir, dir, ""
			if newDir, same := strings.CutSuffix(e.movedTo, name[len(dir):]); same {
				folder.MovedTo = newDir
			}
			a.things = append(a.things, &folder)
		}
	}
}

// newlyIgnored is what the change leaves to the build, by patterns that need not name each file.
func (a *analysis) newlyIgnored() git.PathSet {
	var patterns []string
	if e := a.edited[".gitignore"]; e != nil && e.after != nil {
		patterns = strings.Fields(strings.Join(slices.DeleteFunc(e.after.addedLines(), isComment), ""))
	}
	return git.NewPathSet(patterns)
}

func isComment(line string) bool { return strings.HasPrefix(line, "#") }

// findDeadGlobs adds each pattern of a build file that matched deleted files, and matches none now.
func (a *analysis) findDeadGlobs(documents []*document) {
	var deleted []string
	for _, t := range a.things {
		if t.Kind == File {
			deleted = append(deleted, t.Name)
		}
	}
	for _, d := range documents {
		if deleted == nil || d == nil || !d.mayHoldGlobs() {
			continue
		}
		for at := 0; strings.Contains(d.text[at:], "*"); {
			at += strings.IndexByte(d.text[at:], '*')
			m := mention{document: d, run: a, start: at, end: at + 1}.widen("*/.-")
			at = m.end
			if m.isSpecificGlob() && m.matchesAny(deleted) && !m.matchesAny(a.head.paths) {
				m.thing = &Thing{Decl: source.Decl{Kind: Glob, Name: m.spelling()}}
				m.thing.shared = []mention{m}
				a.things = append(a.things, m.thing)
			}
		}
	}
}

// mayHoldGlobs leaves out a list of what to ignore, whose patterns need match nothing.
func (d *document) mayHoldGlobs() bool {
	return !d.language.IsCode() && d.isInForce() && !strings.HasSuffix(d.path, "ignore")
}

// isSpecificGlob leaves out a pattern such as "**/*.js", which is there for files to come.
func (m mention) isSpecificGlob() bool {
	hasLiteralPart := strings.Trim(source.WithoutExtension(m.spelling()), "*/.") != ""
	return hasLiteralPart && strings.Contains(m.spelling(), "/") && !m.follows("$", "}", ")")
}

// matchesAny reads the pattern from the top, and from its file's folder.
func (m mention) matchesAny(files []string) bool {
	pattern := git.NewPathSet([]string{path.Clean(m.spelling()), path.Join(path.Dir(m.path), m.spelling())})
	return slices.ContainsFunc(files, pattern.Has)
}
