package report

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"devtool/internal/ui"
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
		f = f.printable().withCommit()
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
	// It lists the findings again, as a step shows only ten annotations of a kind.
	_, err = file.WriteString(r.markdown(summaryLimit))
	return errors.Join(err, file.Close(), out.Failure())
}
