package report

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"devtool/internal/ui"
	"devtool/internal/words"
)

// summaryLimit stays clear of the 1 MiB past which Actions drops a summary.
const summaryLimit = 900 << 10

func (r Report) writeGitHub(out *ui.Stream) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, f := range r.Findings {
		place := ""
		if f.File != "" {
			place = "file=" + property.Replace(f.File) + ","
			if f.Line > 0 {
				place += fmt.Sprintf("line=%d,endLine=%d,", f.Line, f.EndLine)
			}
		}
		f.Message, f.Hint = words.Safe(f.Message), words.Safe(f.Hint)
		if f.Commit != "" {
			f.Message += " in commit " + f.Commit
		}
		out.Printf("::%s %stitle=%s::%s\n", f.Severity, place, property.Replace(f.Rule), data.Replace(f.explained()))
	}
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return out.Failure()
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return fmt.Errorf("cannot write the step summary: %w", err)
	}
	_, err = file.WriteString(r.stepSummary())
	return errors.Join(err, file.Close(), out.Failure())
}

// stepSummary lists the findings again, as a step shows only ten annotations of a kind.
func (r Report) stepSummary() string {
	var b strings.Builder
	b.WriteString("### " + r.Tool + "\n\n")
	if r.Incomplete {
		b.WriteString("**Not everything could be checked.** The step's log says why.\n\n")
	}
	if r.Summary != "" {
		b.WriteString(strings.TrimSpace(r.Summary) + "\n\n")
	}
	if len(r.Findings) == 0 {
		return b.String() + "No findings.\n\n"
	}
	b.WriteString("| Severity | Rule | Where | Finding | Hint |\n|---|---|---|---|---|\n")
	for i, f := range r.Findings {
		if b.Len() > summaryLimit {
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
	for _, r := range words.Safe(text) {
		if strings.ContainsRune("\\`*_[]<>|~&!#$@", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
