package removal

import (
	"sort"
	"strings"

	"devtool/checklists/internal/outline"
	"devtool/internal/linediff"
)

// document is a file's text. What else is known of it is worked out on first
// use, as most files that hold a removed word are dismissed at a glance.
type document struct {
	path, text string
	scope      string
	language   outline.Language
	changed    bool
	earlier    *document // before the change, under whatever path

	roleOf func(string) Role
	known  *Role
	parsed *outline.File
	starts []int
	lines  map[string]bool
	bound  map[string]bool
	prose  []proseLine
}

func (c *change) newDocument(name string, data []byte) *document {
	text := string(data)
	return &document{path: name, text: text, scope: scope(name), language: outline.Detect(name, text), roleOf: c.Role}
}

func (d *document) role() Role {
	if d.known != nil {
		return *d.known
	}
	role, top := d.roleOf(d.path), d.text[:min(len(d.text), 600)]
	switch {
	case role == Skipped || role == Changelog:
	case len(d.text) > 5000 && len(d.text) > 500*(1+strings.Count(d.text, "\n")): // minified
		role = Skipped
	case d.language.IsProse() && (role != Sample && role != Test || strings.Contains(strings.ToLower(d.path), "readme")):
		role = Doc
	case d.language.IsProse(), role == Test && !d.language.IsCode() && d.language != outline.Shell, role == Doc && d.language.IsCode():
		role = Sample
	case role != Source:
	case d.language.IsCode() && (strings.Contains(top, "DO NOT EDIT") || strings.Contains(top, "@generated")):
		role = Sample
	case d.language == outline.Shell || d.language == outline.Make:
		role = Wiring
	case !d.language.IsCode():
		role = Data
	}
	d.known = &role
	return role
}

func (d *document) outline() *outline.File {
	if d.parsed == nil {
		d.parsed = outline.Parse(d.path, d.text)
	}
	return d.parsed
}

// lineNumber counts from 1.
func (d *document) lineNumber(at int) int {
	if d.starts == nil {
		for start := range outline.Lines(d.text) {
			d.starts = append(d.starts, start)
		}
	}
	return sort.SearchInts(d.starts, at+1)
}

// line is the text of a line by its number, or "".
func (d *document) line(number int) string {
	if d.lineNumber(0); number < 1 || number > len(d.starts) {
		return ""
	}
	return outline.LineAt(d.text, d.starts[number-1])
}

// lineSet holds the lines that say something, without their indentation.
func (d *document) lineSet() map[string]bool {
	if d == nil {
		return nil
	}
	if d.lines == nil {
		d.lines = map[string]bool{}
		for line := range strings.Lines(d.text) {
			if line = strings.TrimSpace(line); len(line) > 3 {
				d.lines[line] = true
			}
		}
	}
	return d.lines
}

// isNew reports whether the change wrote the line. One that it only moved or indented is old.
func (d *document) isNew(at int) bool {
	return d.changed && !d.earlier.lineSet()[strings.TrimSpace(outline.LineAt(d.text, at))]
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

// declares reports whether the file has its own top-level name or member of this spelling.
func (d *document) declares(name string) bool {
	for _, decl := range d.outline().Decls {
		if decl.Name == name && (decl.Kind.TopLevel() || decl.Kind.Member()) && !decl.Borrowed {
			return true
		}
	}
	return false
}

// binds reports whether the file seems to give the name a meaning of its own,
// as a local variable, a parameter or a function.
func (d *document) binds(name string) bool {
	if _, known := d.bound[name]; !known {
		if d.bound == nil {
			d.bound = map[string]bool{}
		}
		d.bound[name] = d.findBinding(name)
	}
	return d.bound[name]
}

func (d *document) findBinding(name string) bool {
	for at := range outline.Occurrences(d.text, name) {
		m := mention{document: d, start: at, end: at + len(name)}
		before, after := strings.TrimRight(m.before(), " "), m.after()
		if strings.HasSuffix(before, ".") {
			continue
		}
		others, _, short := strings.Cut(after, ":=")
		opens := strings.HasSuffix(before, "(") || strings.HasSuffix(before, ",") || before == "" || strings.HasSuffix(before, "\t")
		switch {
		case outline.OneOf(m.wordBefore(), "const let var mut for as func def fn function class type struct interface enum") && !strings.HasSuffix(m.before(), "("),
			strings.HasPrefix(after, " = "), short && !strings.ContainsAny(others, "(.{"),
			strings.HasPrefix(after, " =>"), strings.HasPrefix(after, ") =>"),
			opens && d.language == outline.Go && len(after) > 1 && after[0] == ' ' && (outline.IsWordByte(after[1]) || after[1] == '*' || after[1] == '['),
			d.language == outline.Go && (strings.TrimSpace(before) == "" && after == "," || strings.HasPrefix(before, "func ") && strings.HasPrefix(after, ",") && !strings.Contains(before, "{")),
			opens && d.language.IsCode() && (outline.Mentions(before, "def") || outline.Mentions(before, "function") || outline.Mentions(before, "fn")),
			d.language == outline.Script && (outline.Mentions(before, "const") || outline.Mentions(before, "let")) && !strings.Contains(before, "=") && !strings.Contains(before, ":"):
			return true
		}
	}
	return false
}
