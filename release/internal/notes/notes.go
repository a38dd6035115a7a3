// Package notes lists a release's changes in Markdown, for projects whose changelog does not.
package notes

import (
	"regexp"
	"strings"
	"sync"
)

// conventional matches a title such as "feat(api)!: add paging".
var conventional = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\w+)(?:\(([^)]*)\))?(!)?: +(.+)`) })

var escaper = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "*", `\*`, "__", `\_\_`)
})

// Change is a commit or a pull request.
type Change struct {
	Title    string
	Breaking bool // its message says so
}

// The headings, in their order.
const (
	breaking = "Breaking changes"
	features = "Features"
	fixes    = "Fixes"
	others   = "Other changes"
)

// List groups the changes where their titles are conventional commits.
func List(changes []Change) string {
	groups := map[string][]string{}
	for _, change := range changes {
		heading, title := classify(change)
		groups[heading] = append(groups[heading], "- "+asText(title)+"\n")
	}
	if len(groups) == 1 && groups[others] != nil {
		return strings.Join(groups[others], "")
	}
	var sections []string
	for _, heading := range []string{breaking, features, fixes, others} {
		if groups[heading] != nil {
			sections = append(sections, "### "+heading+"\n\n"+strings.Join(groups[heading], ""))
		}
	}
	return strings.Join(sections, "\n")
}

func classify(change Change) (heading, title string) {
	match := conventional().FindStringSubmatch(change.Title)
	if change.Breaking || match != nil && match[3] != "" {
		return breaking, change.Title
	}
	if match == nil {
		return others, change.Title
	}
	kind, scope, title := strings.ToLower(match[1]), match[2], match[4]
	if scope != "" {
		title = scope + ": " + title
	}
	switch kind {
	case "feat":
		return features, title
	case "fix":
		return fixes, title
	}
	return others, change.Title
}

// asText keeps a title from being read as HTML, a link or emphasis. Its `code` and #12 still work.
func asText(title string) string {
	parts := strings.Split(title, "`")
	for i, part := range parts {
		inCode := i%2 == 1 && i < len(parts)-1
		if !inCode {
			parts[i] = escaper().Replace(part)
		}
	}
	return strings.Join(parts, "`")
}
