package report

import (
	"fmt"
	"strings"

	"devtool/internal/words"
)

// markdown is the report for a comment or a step summary. Its table ends soon after limit bytes.
func (r Report) markdown(limit int) string {
	var b strings.Builder
	b.WriteString("### " + r.Tool + "\n\n")
	if r.Incomplete {
		b.WriteString("**" + incompleteText + "** The log says why.\n\n")
	}
	if r.Summary != "" {
		b.WriteString(strings.TrimSpace(r.Summary) + "\n\n")
	}
	if len(r.Findings) == 0 {
		return b.String() + "No findings.\n\n"
	}
	b.WriteString("| Severity | Rule | Where | Finding | Hint |\n|---|---|---|---|---|\n")
	for i, f := range r.Findings {
		if b.Len() > limit {
			fmt.Fprintf(&b, "\n%d more are in the step's log.\n", len(r.Findings)-i)
			break
		}
		fmt.Fprintf(&b, "| %s | %s | %s | %s | %s |\n", f.Severity,
			Markdown(f.Rule), Markdown(f.place()), Markdown(f.Message), Markdown(f.Hint))
	}
	return b.String() + "\n"
}

// Markdown escapes text so that it shows as typed, on one line or in a table cell.
func Markdown(text string) string {
	var b strings.Builder
	for rest := words.Safe(text); rest != ""; {
		// A stretch ends at whatever a code span in a table could not hold.
		end := strings.IndexAny(rest, " `|\\")
		switch end {
		case -1:
			end = len(rest)
		case 0:
			end = 1
		}
		b.WriteString(markdownStretch(rest[:end], strings.HasSuffix(b.String(), "`")))
		rest = rest[end:]
	}
	return b.String()
}

func markdownStretch(text string, afterBacktick bool) string {
	if becomesLink(text) {
		if afterBacktick { // some readers would take the two for one fence
			return " `" + text + "`"
		}
		return "`" + text + "`"
	}
	var b strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`*_[]<>|~&!#$", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// becomesLink knows what GitHub links, or notifies someone of, even after a backslash. Only code is spared.
func becomesLink(text string) bool {
	return strings.Contains(text, "@") || strings.Contains(text, "://") || strings.Contains(strings.ToLower(text), "www.")
}
