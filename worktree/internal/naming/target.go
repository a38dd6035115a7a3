// Package naming reads what a person typed, and names branches and folders.
// It decides without touching the disk or the network.
package naming

import (
	"strconv"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/github"
)

// Target is what a worktree is for: a number or a branch.
type Target struct {
	Number int
	Pull   bool              // the number is known to be a pull request's
	In     github.Repository // what a URL named
	Branch string
}

const forms = "give 123, '#123', pr:123, an issue or pull-request URL, or a branch name"

// ParseTarget reads 123, #123, pr:123, a URL or a branch name.
func ParseTarget(text string) (Target, error) {
	text = strings.TrimSpace(text)
	if strings.Contains(text, "://") {
		return parseURL(text)
	}
	digits, pull := strings.CutPrefix(strings.ToLower(text), "pr:")
	digits, hash := strings.CutPrefix(digits, "#")
	if pull || hash || isDigits(digits) {
		if number := parseNumber(digits); number > 0 {
			return Target{Number: number, Pull: pull}, nil
		}
		return Target{}, errs.Errorf("%q is not an issue number", text).WithHint(forms)
	}
	if !git.ValidBranch(text) {
		return Target{}, errs.Errorf("%q is not an issue or a valid branch name", text).WithHint(forms)
	}
	return Target{Branch: text}, nil
}

func parseURL(text string) (Target, error) {
	if link, ok := github.ParseLink(text); ok {
		return Target{Number: link.Number, Pull: link.Pull, In: link.Repository}, nil
	}
	// The URL may hold a password, so it is not repeated.
	return Target{}, errs.Errorf("that URL is not an issue's or a pull request's").
		WithHint("it should end in /OWNER/REPO/issues/123 or /OWNER/REPO/pull/123")
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// parseNumber gives 0 for anything but a positive number that GitHub could have issued.
func parseNumber(text string) int {
	number, err := strconv.ParseInt(text, 10, 32)
	if err != nil || !isDigits(text) {
		return 0
	}
	return int(number)
}

func (t Target) String() string {
	if t.Branch != "" {
		return t.Branch
	}
	return "#" + strconv.Itoa(t.Number)
}
