package release

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"devtool/internal/git"
	"devtool/internal/report"
)

// closesNote ends where GitHub takes a following #12 to close that issue.
var closesNote = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+$`)
})

// addSharedIssues points out different changes that claim to close one issue.
func (o *outcome) addSharedIssues(h *history) {
	closers := map[string]git.Commit{}
	for _, c := range h.commits {
		message := c.Subject + "\n" + c.Body
		for _, issue := range closedIssues(message) {
			first, seen := closers[issue]
			closers[issue] = c
			if seen && h.landing[first.ID] != h.landing[c.ID] && bareSubject(first.Subject) != bareSubject(c.Subject) {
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
		message = strings.TrimLeft(after, "0123456789")
		if number := after[:len(after)-len(message)]; number != "" && closesNote().MatchString(before[max(0, len(before)-16):]) {
			numbers = append(numbers, "#"+number)
		}
	}
}
