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

// linksTo reports whether a block links to a page. A link to its folder finds a README.
func (c *Checker) linksTo(from *Page, b block, to *Page) bool {
	opensFolder := to == c.Index || strings.EqualFold(filepath.Base(to.Path), "readme.md")
	return slices.ContainsFunc(b.links, func(l link) bool {
		file, _ := c.resolve(from, l)
		return file == to.Path || opensFolder && file == filepath.Dir(to.Path)
	})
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
		case c.linksTo(p, b, index):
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
	linksHere := func(b block) bool { return c.linksTo(c.Index, b, p) }
	for i, b := range c.Index.blocks {
		if b.level > 0 && b.titled(headings) && slices.ContainsFunc(c.Index.section(i), linksHere) {
			return nil
		}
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
			if ok, hint := exists(file); !ok {
				problems = append(problems, problem(l.line, hint, "the link to %s leads nowhere", l.target)...)
			} else if fragment != "" && !hasAnchor(file, fragment) {
				problems = append(problems, problem(l.line, "link to one of that page's headings", "the link to %s names no heading", l.target)...)
			}
		}
	}
	return problems
}

// exists compares the name exactly, as a link in the wrong case breaks once it is published.
func exists(file string) (ok bool, hint string) {
	entries, _ := os.ReadDir(filepath.Dir(file)) // no folder, no file
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if slices.Contains(names, filepath.Base(file)) || filepath.Dir(file) == file {
		return true, ""
	}
	if nearest := words.Nearest(filepath.Base(file), names); nearest != "" {
		return false, "did you mean " + nearest + "?"
	}
	return false, "correct the path, which is relative to this file"
}

func hasAnchor(file, fragment string) bool {
	if !IsMarkdown(file) {
		return true
	}
	page, err := Read(file)
	return err == nil && page.anchors()[strings.ToLower(strings.ReplaceAll(fragment, "\uFE0F", ""))]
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
