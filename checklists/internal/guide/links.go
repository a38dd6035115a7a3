package guide

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"devtool/internal/errs"
	"devtool/internal/textfile"
	"devtool/internal/words"
)

// resolve gives the file that a link points to, or "" for one to elsewhere.
func (c *Checker) resolve(p *Page, l link) (file, fragment string) {
	target, fragment, _ := strings.Cut(l.target, "#")
	target, _, _ = strings.Cut(target, "?")
	hasScheme := strings.Contains(before(target, "/"), ":")
	if hasScheme || strings.HasPrefix(target, "//") {
		return "", ""
	}
	for _, part := range []*string{&target, &fragment} {
		if plain, err := url.PathUnescape(*part); err == nil {
			*part = plain
		}
	}
	switch {
	case target == "":
		return p.Path, fragment
	case target[0] == '/':
		return filepath.Join(c.Root, target), fragment
	}
	return filepath.Join(filepath.Dir(p.Path), target), fragment
}

// linkedFiles lists what some blocks of a page link to.
func (c *Checker) linkedFiles(from *Page, blocks ...block) map[string]bool {
	files := map[string]bool{}
	for _, b := range blocks {
		for _, l := range b.links {
			file, _ := c.resolve(from, l)
			files[file] = true
		}
	}
	return files
}

// isAmong reports whether a page is one of the linked files. A link to its folder finds a README.
func (c *Checker) isAmong(linked map[string]bool, p *Page) bool {
	opensFolder := p == c.Index || strings.EqualFold(filepath.Base(p.Path), "readme.md")
	return linked[p.Path] || opensFolder && linked[filepath.Dir(p.Path)]
}

func (c *Checker) backLink(p *Page) []Problem {
	index := c.Index
	if index == nil {
		return nil // the index item says so, once
	}
	rel, _ := filepath.Rel(filepath.Dir(p.Path), index.Path) // both are absolute
	hint := "end the guide with a line such as: ← [Back to the guides](" + filepath.ToSlash(rel) + ")"
	for _, b := range slices.Backward(p.blocks) {
		switch {
		case b.text == "" && b.links == nil && b.node.Kind() != ast.KindFencedCodeBlock: // a rule or a comment
		case c.isAmong(c.linkedFiles(p, b), index):
			return nil
		default:
			return problem(b.line, hint, "does not end with a link back to the index")
		}
	}
	return problem(1, hint, "does not end with a link back to the index")
}

func (c *Checker) listed(p *Page, headings []string) []Problem {
	if c.Index == nil {
		return nil
	}
	if c.indexed == nil {
		var sections []block
		for i, b := range c.Index.blocks {
			if b.level > 0 && b.titled(headings) {
				sections = append(sections, c.Index.section(i)...)
			}
		}
		c.indexed = c.linkedFiles(c.Index, sections...)
	}
	if c.isAmong(c.indexed, p) {
		return nil
	}
	name := filepath.Base(c.Index.Path)
	return problem(1, "link to it from one of those sections", "is not listed in %s under %s", name, either(headings))
}

func (c *Checker) links(p *Page) (problems []Problem) {
	for _, b := range p.blocks {
		for _, l := range b.links {
			file, fragment := c.resolve(p, l)
			if file == "" {
				continue
			}
			if ok, hint := c.exists(file); !ok {
				problems = append(problems, problem(l.line, hint, "the link to %s leads nowhere", l.target)...)
			} else if fragment != "" && !c.hasAnchor(file, fragment) {
				problems = append(problems, problem(l.line, "link to one of that page's headings", "the link to %s names no heading", l.target)...)
			}
		}
	}
	return problems
}

// exists compares the name exactly, as a link in the wrong case breaks once it is published.
func (c *Checker) exists(file string) (ok bool, hint string) {
	names := c.namesIn(filepath.Dir(file))
	_, found := slices.BinarySearch(names, filepath.Base(file))
	if found || filepath.Dir(file) == file {
		return true, ""
	}
	if nearest := words.Nearest(filepath.Base(file), names); nearest != "" {
		return false, "did you mean " + nearest + "?"
	}
	return false, "correct the path, which is relative to this file"
}

// namesIn lists a folder, in order.
func (c *Checker) namesIn(dir string) []string {
	names, known := c.folders[dir]
	if known {
		return names
	}
	entries, _ := os.ReadDir(dir) // no folder, no file
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	c.folders[dir] = names
	return names
}

func (c *Checker) hasAnchor(file, fragment string) bool {
	if !IsMarkdown(file) {
		return true
	}
	if c.anchors[file] == nil {
		page, err := Read(file)
		if err != nil {
			return false
		}
		c.anchors[file] = page.anchors()
	}
	return c.anchors[file][strings.ToLower(strings.ReplaceAll(fragment, "\uFE0F", ""))]
}

// IsMarkdown tells by the extension.
func IsMarkdown(file string) bool {
	return slices.Contains([]string{".md", ".markdown"}, strings.ToLower(filepath.Ext(file)))
}

// maxSize keeps the parser, which is slower than linear on odd input, from stalling.
const maxSize = 1 << 20

// Read parses the file at an absolute path.
func Read(file string) (*Page, error) {
	if info, err := os.Stat(file); err == nil && (!info.Mode().IsRegular() || info.Size() > maxSize) {
		return nil, errs.Errorf("%s is not a file of at most %d MiB", file, maxSize>>20).WithHint("split it, or add it to checklist.allow")
	}
	source, _, err := textfile.Read(file)
	if err != nil {
		return nil, err
	}
	return Parse(file, source), nil
}
