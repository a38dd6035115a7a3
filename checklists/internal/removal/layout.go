package removal

import (
	"slices"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// What follows goes by layout alone, so that it works on data, on code and on the examples of documents alike.

// How far from a key its parent and its siblings are looked for, in lines.
const (
	reachUp   = 200
	reachDown = 30
)

// keyOf is the key that a line of data or of an object starts with, or "".
func keyOf(line string) string {
	line = strings.TrimLeft(line, " \t-\"'[")
	key := spelling.FirstName(line, "-.")
	if !strings.ContainsAny(line[len(key):], ":=]") {
		return ""
	}
	return key
}

// surroundings gives the key or the call that a key stands in, and the keys beside it.
func (m mention) surroundings() (parent string, siblings []string) {
	if keyOf(m.line()) != m.spelling() { // several keys on one line
		open := strings.LastIndexAny(m.before(), "{(") + 1
		rest, _, _ := strings.Cut(m.after(), "}")
		for part := range strings.SplitSeq(m.before()[open:]+rest, ",") {
			siblings = append(siblings, keyOf(part))
		}
		return lastKey(m.before()[:open]), slices.DeleteFunc(siblings, func(key string) bool { return key == "" })
	}
	opener, above := m.keysToward(-1, reachUp)
	_, below := m.keysToward(1, reachDown)
	return lastKey(opener), append(above, below...)
}

func lastKey(text string) string {
	return spelling.LastName(strings.TrimRight(text, "{([]:=\"' "), "-")
}

// keysToward reads the keys at the mention's depth, as far as the line that ends their block.
func (m mention) keysToward(step, reach int) (boundary string, keys []string) {
	depth := source.Indent(m.line())
	for distance := 1; distance < reach; distance++ {
		switch line := m.lineFrom(m.start, distance*step); {
		case strings.TrimSpace(line) == "":
		case source.Indent(line) < depth || line[0] == '[' || line[0] == '`':
			return line, keys
		case source.Indent(line) == depth && keyOf(line) != "":
			keys = append(keys, keyOf(line))
		}
	}
	return "", keys
}

// isNear reports whether one of the lines around the mention names the word.
func (m mention) isNear(word string, up, down int) bool {
	for distance := -up; distance <= down; distance++ {
		if spelling.Mentions(m.lineFrom(m.start, distance), word) {
			return true
		}
	}
	return false
}

// binds reports whether the file gives the name a meaning of its own, as a local, a parameter or a function.
func (d *document) binds(name string) bool {
	if d.bound == nil {
		d.bound = map[string]bool{}
	}
	if _, known := d.bound[name]; !known {
		d.bound[name] = slices.ContainsFunc(slices.Collect(spelling.Occurrences(d.text, name)), func(at int) bool {
			return mention{document: d, start: at, end: at + len(name)}.isBinding()
		})
	}
	return d.bound[name]
}

func (m mention) isBinding() bool {
	before := m.before()
	others, _, isShort := strings.Cut(m.after(), ":=")
	switch {
	case m.follows(".") || m.zone() == source.Comment || m.zone() == source.Sentence:
		return false
	case m.precedes(" = ", " =>", ") =>"), isShort && !strings.ContainsAny(others, "(.{"):
		return true
	case m.follows("(", ", ") && strings.Count(before, "(") > strings.Count(before, ")"):
		declaration, _, _ := strings.Cut(before, "(")
		return !strings.Contains(before, "{") && spelling.HasWord(declaration, "def func function fn fun")
	case m.follows("{ ", ", ", "["):
		return !strings.Contains(before, "=") && spelling.HasWord(spelling.FirstName(strings.TrimSpace(before), ""), "const let")
	}
	return spelling.OneOf(m.wordBefore(), "const let var val mut as func def fn function class struct interface enum")
}
