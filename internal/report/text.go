package report

import (
	"fmt"
	"strings"
	"time"

	"devtool/internal/ui"
	"devtool/internal/words"
)

func (r Report) writeText(out *ui.Stream) {
	var b strings.Builder
	shown := map[string]bool{} // the same hint under every finding is noise
	apart := false
	for i, group := range groupByValue(r.Findings) {
		if i > 0 && (apart || len(group) > 1) {
			b.WriteString("\n")
		}
		apart = len(group) > 1
		if apart {
			b.WriteString(out.Paint(ui.Bold, fmt.Sprintf("The same value in %d places:", len(group))) + "\n")
		}
		for _, f := range group {
			b.WriteString(f.text(out))
			if f.Hint != "" && !shown[f.Hint] {
				shown[f.Hint] = true
				b.WriteString("  " + out.Paint(ui.Cyan, "hint:") + " " + words.Safe(f.Hint) + "\n")
			}
		}
	}
	out.Printf("%s", b.String())
}

// groupByValue moves each error or warning up to the first of the same value.
func groupByValue(findings []Finding) (groups [][]Finding) {
	groupOf := map[uint64]int{}
	for _, f := range findings {
		if f.ValueKey != 0 && f.Severity != Notice {
			if i, seen := groupOf[f.ValueKey]; seen {
				groups[i] = append(groups[i], f)
				continue
			}
			groupOf[f.ValueKey] = len(groups)
		}
		groups = append(groups, []Finding{f})
	}
	return groups
}

// text is the finding's own line and, where there is something to decide, what helps with that.
func (f Finding) text(out *ui.Stream) (text string) {
	if place := f.place(); place != "" {
		text = out.Paint(ui.Bold, words.Safe(place)+":") + " "
	}
	text += out.Paint(f.Severity.Style(), string(f.Severity)+":") + " " + words.Safe(f.Message)
	text += " " + out.Paint(ui.Dim, "["+words.Safe(f.Rule)+"]") + "\n"
	for _, detail := range []string{f.quotedExcerpt(), f.origin()} {
		if detail != "" && f.Severity != Notice {
			text += "  " + out.Paint(ui.Dim, words.Safe(detail)) + "\n"
		}
	}
	return text
}

// quotedExcerpt has a bar in front, so that a CI runner never takes a file's line for a command.
func (f Finding) quotedExcerpt() string {
	if f.Excerpt == "" {
		return ""
	}
	return "| " + f.Excerpt
}

func (f Finding) origin() string {
	if f.Author == "" {
		return ""
	}
	origin := "by " + f.Author + " on " + f.Date.Format(time.DateOnly)
	switch {
	case f.AtHead == nil:
		return origin
	case *f.AtHead:
		return origin + "; still at HEAD"
	}
	return origin + "; no longer at HEAD"
}
