package guide

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"devtool/internal/config"
)

// Placeholder stands in for a recording that is still to be made.
const Placeholder = "<!-- TODO: Add GIF recording for this workflow -->"

// Problem is one way in which a page misses an item.
type Problem struct {
	Line          int
	Message, Hint string
}

// Checker checks the guides of one folder.
type Checker struct {
	Items map[string]config.GuideItem
	Index *Page  // nil when the folder has none
	Root  string // what a link that starts with a slash is relative to

	// What many links lead to is read once.
	folders map[string][]string
	anchors map[string]map[string]bool // by page
	indexed map[string]bool            // the files that the index lists; nil until they are asked for
}

// NewChecker takes a nil index for a folder that has none.
func NewChecker(items map[string]config.GuideItem, index *Page, root string) *Checker {
	return &Checker{Items: items, Index: index, Root: root, folders: map[string][]string{}, anchors: map[string]map[string]bool{}}
}

// Check applies one item to a guide. An item without a check of its own asks for a section.
func (c *Checker) Check(name string, p *Page) []Problem {
	switch item := c.Items[name]; name {
	case "goal":
		return goal(p)
	case "steps":
		return c.steps(p, item)
	case "recording":
		return recording(p)
	case "tip", "see-also":
		return c.closingSection(p, name)
	case "back-link":
		return c.backLink(p)
	case "index":
		return c.listed(p, item.Headings)
	case "links":
		return c.links(p)
	default:
		return section(p, item.Headings)
	}
}

func problem(line int, hint, format string, args ...any) []Problem {
	return []Problem{{line, fmt.Sprintf(format, args...), hint}}
}

func either(titles []string) string { return `"` + strings.Join(titles, `" or "`) + `"` }

var (
	recordingExtensions = []string{".gif", ".mp4", ".webm", ".mov", ".cast", ".apng"}
	recordingSites      = []string{
		"asciinema.org/a/", "youtube.com/watch", "youtu.be/", "vimeo.com/", "loom.com/share", "/user-attachments/assets/",
	}
)

func recording(p *Page) []Problem {
	for _, b := range p.blocks {
		hasPlaceholder := strings.Contains(normal(b.html), normal(Placeholder))
		hasVideo := strings.Contains(b.html, "<video")
		if hasPlaceholder || hasVideo || slices.ContainsFunc(b.links, isRecording) {
			return nil
		}
	}
	return problem(1, "embed a GIF or a video, or add "+Placeholder, "has no recording, and no placeholder for one")
}

func isRecording(l link) bool {
	target := before(strings.ToLower(l.target), "?")
	if slices.Contains(recordingExtensions, path.Ext(target)) {
		return true
	}
	return slices.ContainsFunc(recordingSites, func(site string) bool { return strings.Contains(target, site) })
}
