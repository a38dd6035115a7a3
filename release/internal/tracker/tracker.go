// Package tracker reads the open issues of any tracker from an exported file.
package tracker

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"devtool/internal/errs"
)

// Issue is an open issue.
type Issue struct {
	ID         string // "#12" or "PROJ-12"
	Title, URL string
	Labels     []string
	Milestones []string
}

// Export is what a file holds.
type Export struct {
	Open []Issue
	// Names are the labels and milestones of all its issues, closed ones too.
	Names []string
	// MayBeCut is set when it holds just as many issues as gh lists by default.
	MayBeCut bool
}

// GHCommand writes an export that Parse reads.
const GHCommand = "gh issue list --limit 10000 --json number,title,state,labels,milestone,url"

// Parse reads JSON or CSV; name is the file's, for messages.
func Parse(name string, text []byte) (Export, error) {
	switch trimmed := bytes.TrimSpace(text); {
	case len(trimmed) == 0: // what a failed export leaves behind
		return Export{}, errs.Errorf("%s is empty", name).WithHint("write it with `%s`", GHCommand)
	case bytes.HasPrefix(text, []byte("PK\x03\x04")):
		return Export{}, errs.Errorf("%s is a workbook, not text", name).WithHint("save it as CSV")
	case trimmed[0] == '[' || trimmed[0] == '{':
		return parseJSON(name, text)
	}
	return parseCSV(name, text)
}

// closedStates are the words for "needs no more work". Any other state is open,
// so that a word we do not know can never let a blocker through.
var closedStates = []string{"closed", "done", "resolved", "complete", "completed", "fixed", "merged", "released",
	"canceled", "cancelled", "duplicate", "rejected", "removed", "won't do", "won't fix", "wontfix"}

// maxExactNumber is below where a float64 starts to lose whole numbers.
const maxExactNumber = 1e15

func (e *Export) add(issue Issue, state string) {
	number, err := strconv.ParseFloat(issue.ID, 64) // a spreadsheet may write 7.0
	if err == nil && number >= 0 && number < maxExactNumber {
		issue.ID = "#" + strconv.FormatFloat(number, 'f', -1, 64)
	}
	e.Names = append(e.Names, issue.Labels...)
	e.Names = append(e.Names, issue.Milestones...)
	if !slices.Contains(closedStates, strings.ToLower(strings.TrimSpace(state))) {
		e.Open = append(e.Open, issue)
	}
}

// Match returns the first of names that is among wanted in any letter case, or "".
func Match(names, wanted []string) string {
	for _, name := range names {
		if slices.ContainsFunc(wanted, func(w string) bool { return strings.EqualFold(strings.TrimSpace(name), w) }) {
			return name
		}
	}
	return ""
}

// HasAny reports whether Match finds a name.
func HasAny(names []string, wanted ...string) bool { return Match(names, wanted) != "" }
