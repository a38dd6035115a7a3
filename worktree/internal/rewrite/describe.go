package rewrite

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"devtool/internal/git"
)

// Description words a branch's work, for a squashed commit or a pull request.
type Description struct{ Title, Body string }

// Describe goes by the issue's title, or without one by the first commit. issue is 0 for none.
func Describe(issue int, issueTitle string, commits []git.Commit) Description {
	own := withoutMerges(commits)
	if len(own) == 0 {
		own = commits
	}
	d := Description{Title: cmp.Or(strings.Join(strings.Fields(issueTitle), " "), own[0].Subject)}
	if len(own) == 1 && d.Title == own[0].Subject {
		d.Body = strings.TrimSpace(own[0].Body)
	} else {
		d.Body = listMessages(own)
	}
	if issue != 0 && !namesIssue(d.Title, issue) {
		d.Title += fmt.Sprintf(" (#%d)", issue)
	}
	return d
}

func listMessages(commits []git.Commit) string {
	var items []string
	for _, commit := range commits {
		items = append(items, strings.TrimSpace("* "+commit.Subject+"\n\n"+commit.Body))
	}
	return strings.Join(items, "\n\n")
}

func namesIssue(title string, issue int) bool {
	for _, after := range strings.Split(title, fmt.Sprint("#", issue))[1:] {
		if after == "" || !unicode.IsDigit(rune(after[0])) {
			return true
		}
	}
	return false
}
