package removal

import (
	"path"
	"sort"
	"strings"

	"devtool/checklists/internal/languages"
	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
	"devtool/internal/linediff"
)

// Role is what a file is for.
type Role uint8

// The roles.
const (
	Source Role = iota + 1
	Test
	Mock
	Fixture // recorded or generated, and so perhaps stale for a reason
	Example
	Wiring // build, CI and completion files
	Data
	Doc
	Changelog
	Skipped // history, and vendored code
)

// document is a file's text. What else is known of it is worked out on first
// use, as most files that hold a removed word are dismissed at a glance.
type document struct {
	path, text string
	language   *source.Language
	changed    bool
	earlier    *document // before the change, under whatever path

	roleOfPath func(string) Role
	knownRole  Role
	parsed     *source.File
	declared   map[string][]source.Decl
	bound      map[string]bool
	contained  map[string]bool
	lineStarts []int
	lines      map[string]bool
}

func (c *change) newDocument(name string, data []byte) *document {
	text := string(data)
	return &document{path: name, text: text, language: languages.Detect(name, text), roleOfPath: c.Role}
}

// contains searches the text once for each word, however many mentions ask.
func (d *document) contains(word string) bool {
	found, known := d.contained[word]
	if !known {
		if d.contained == nil {
			d.contained = map[string]bool{}
		}
		found = strings.Contains(d.text, word)
		d.contained[word] = found
	}
	return found
}

func (d *document) role() Role {
	if d.knownRole == 0 {
		d.knownRole = d.refineRole(d.roleOfPath(d.path))
	}
	return d.knownRole
}

func (d *document) refineRole(role Role) Role {
	form := d.language.Form
	runs := form == source.Tokens || form == source.Script || strings.HasPrefix(d.text, "#!")
	isTestData := role == Fixture || role == Test && !runs && !spelling.OneOf(path.Ext(d.path), ".sln .csproj .vcxproj")
	switch {
	case role == Skipped || role == Changelog || role == Mock:
		return role
	case isTestData && !spelling.HasWord(path.Base(d.path), "readme"), runs && d.isGenerated():
		return Fixture
	case form == source.Prose:
		return Doc
	case role == Doc && (runs || spelling.OneOf(path.Ext(d.path), ".css .scss .less")):
		return Example
	case role != Source || form == source.Tokens:
		return role
	case runs:
		return Wiring
	}
	return Data
}

func (d *document) isGenerated() bool {
	const headerSize = 600
	isCompiled := d.language.Name == "JavaScript" && spelling.HasAny(d.text, "\nvar __extends =", `exports, "__esModule"`, "\n//# sourceMappingURL=")
	return isCompiled || spelling.HasAny(d.text[:min(len(d.text), headerSize)], "DO NOT EDIT", "@generated")
}

// isProduct reports whether the file is the project's own code. That of some projects is shell.
func (d *document) isProduct() bool {
	return d.role() == Source || d.role() == Wiring && d.language.Name == "shell" && !isCompletion(d.path)
}

func (d *document) outline() *source.File {
	if d.parsed == nil {
		d.parsed = languages.Parse(d.path, d.text)
	}
	return d.parsed
}

// scope is where the file's top-level names live.
func (d *document) scope() string {
	if d.language.Scope == nil {
		return ""
	}
	return d.language.Scope(d.path)
}

// declarations lists those whose word is some spelling of this one.
func (d *document) declarations(word string) []source.Decl {
	if d == nil {
		return nil
	}
	if d.declared == nil {
		d.declared = map[string][]source.Decl{}
		for _, decl := range d.outline().Decls {
			key := spelling.Fold((&Thing{Decl: decl}).word())
			d.declared[key] = append(d.declared[key], decl)
		}
	}
	return d.declared[spelling.Fold(word)]
}

// lineNumber counts from 1.
func (d *document) lineNumber(at int) int {
	if d.lineStarts == nil {
		for start := range source.Lines(d.text) {
			d.lineStarts = append(d.lineStarts, start)
		}
	}
	return sort.SearchInts(d.lineStarts, at+1)
}

// lineFrom is the line that lies a number of lines below the offset, or above. It is "" outside the file.
func (d *document) lineFrom(at, distance int) string {
	index := d.lineNumber(at) - 1 + distance
	if index < 0 || index >= len(d.lineStarts) {
		return ""
	}
	return source.LineAt(d.text, d.lineStarts[index])
}

// lineSet holds the lines that say something, without their indentation.
func (d *document) lineSet() map[string]bool {
	if d == nil {
		return nil
	}
	if d.lines == nil {
		d.lines = map[string]bool{}
		for at := range source.Lines(d.text) {
			d.lines[strings.TrimSpace(source.LineAt(d.text, at))] = true
		}
		for _, trivial := range []string{"", "{", "}", ")", "};", "})", "end"} {
			delete(d.lines, trivial)
		}
	}
	return d.lines
}

// addedLines lists what the change wrote, each part after the heading that it stands under.
func (d *document) addedLines() (added []string) {
	var before []string
	if d.earlier != nil {
		before = linediff.Lines([]byte(d.earlier.text))
	}
	after := linediff.Lines([]byte(d.text))
	for _, hunk := range linediff.Diff(before, after) {
		for i := hunk.NewStart; i < hunk.NewEnd && i >= 0; i-- {
			if strings.HasPrefix(after[i], "#") {
				added = append(added, after[i])
				break
			}
		}
		added = append(added, after[hunk.NewStart:hunk.NewEnd]...)
	}
	return added
}
