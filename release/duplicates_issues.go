package release

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"devtool/internal/git"
	"devtool/internal/report"
)

// closingKeyword ends where GitHub takes a following #12 to close that issue.
var closingKeyword = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+$`)
})

// keywordReach is how much text before a "#" the pattern sees. All of it would be slow in a long message.
const keywordReach = 16

// addSharedIssues points out different changes that claim to close one issue.
func (o *outcome) addSharedIssues(h *history) {
	closers := map[string]git.Commit{}
	for _, c := range h.commits {
		message := c.Subject + "\n" + c.Body
		for _, issue := range closedIssues(message) {
			first, seen := closers[issue]
			closers[issue] = c
			if seen && h.broughtBy[first.ID] != h.broughtBy[c.ID] && bareSubject(first.Subject) != bareSubject(c.Subject) {
				text := fmt.Sprintf("%q closes %s, as did %s, %q", c.Subject, issue, first.ID.Short(), first.Subject)
				o.add(report.Notice, text, "").Commit = string(c.ID)
			}
		}
	}
}

func closedIssues(message string) (numbers []string) {
	for {
		before, after, ok := strings.Cut(message, "#")
		if !ok {
			return numbers
		}
		message = strings.TrimLeft(after, digits)
		number := after[:len(after)-len(message)]
		nearby := before[max(0, len(before)-keywordReach):]
		if number != "" && closingKeyword().MatchString(nearby) {
			numbers = append(numbers, "#"+number)
		}
	}
}
