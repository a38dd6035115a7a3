package checklists

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"devtool/checklists/internal/removal"
	"devtool/internal/report"
	"devtool/internal/words"
)

// maxLabels is how many names a line lists before it counts the rest.
const maxLabels = 3

// How a quoted line is fitted to the width.
const (
	defaultWidth  = 200
	quoteMargin   = len("      | ") + 1 // with the last column free, as some terminals wrap there
	minQuoteWidth = 20
)

// TextStyle adapts WriteText to a screen. The zero value gives plain text.
type TextStyle struct {
	Width int // in columns; quoted lines are cut to fit
	// Paint decorates a part of the text. part is "ticked", "item", "quote", "hint" or a severity.
	Paint func(part, text string) string
}

func (s TextStyle) paint(part, text string) string {
	if s.Paint == nil {
		return text
	}
	return s.Paint(part, text)
}

// quote cuts a line of a file to the width, which it counts in characters.
func (s TextStyle) quote(line string) string {
	width := max(cmp.Or(s.Width, defaultWidth)-quoteMargin, minQuoteWidth)
	line = words.Safe(line)
	if runes := []rune(line); len(runes) > width {
		line = string(runes[:width-1]) + "…"
	}
	return s.paint("quote", "| "+line)
}

// WriteText writes the checklist for a person.
func (r *RemovalReport) WriteText(w io.Writer, style TextStyle) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\n", words.Safe(r.headline()))
	counts := map[report.Severity]int{}
	hinted := map[string]bool{}
	for _, item := range r.items {
		box := style.paint("ticked", "[x]")
		if len(item.findings) > 0 {
			box = "[ ]"
		}
		fmt.Fprintf(&b, "%s %s: %s%s\n", box, style.paint("item", words.Safe(item.Name)), words.Safe(item.Title), item.noteSuffix())
		for _, f := range item.findings {
			counts[f.Severity]++
			severity := style.paint(string(f.Severity), string(f.Severity)+":")
			fmt.Fprintf(&b, "    %s %s %s\n", words.Safe(f.Location()+":"), severity, words.Safe(f.Message))
			if f.text != "" {
				fmt.Fprintf(&b, "      %s\n", style.quote(f.text))
			}
			if !hinted[f.Hint] {
				hinted[f.Hint] = true
				fmt.Fprintf(&b, "      %s %s\n", style.paint("hint", "hint:"), words.Safe(f.Hint))
			}
		}
	}
	b.WriteString("\n")
	if len(counts) > 0 {
		fmt.Fprintf(&b, "%s, %s.\n", words.Count(counts[report.Error], "error"), words.Count(counts[report.Warning], "warning"))
	} else if r.unchecked == nil {
		b.WriteString("Nothing was left behind.\n")
	}
	for _, f := range r.unchecked {
		fmt.Fprintf(&b, "%s %s\n", style.paint(string(f.Severity), "warning:"), words.Safe(f.Message))
		if !hinted[f.Hint] {
			hinted[f.Hint] = true
			fmt.Fprintf(&b, "%s %s\n", style.paint("hint", "hint:"), f.Hint)
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// Markdown is the checklist as a task list for a pull request.
func (r *RemovalReport) Markdown() string {
	var b strings.Builder
	b.WriteString(report.Markdown(r.headline()) + "\n\n")
	for _, item := range r.items {
		writeTask(&b, item.Name, ": "+item.Title+item.noteSuffix(), item.plainFindings())
	}
	if r.unchecked != nil {
		writeTask(&b, "unreadable", ": every file was checked", r.unchecked)
	}
	return b.String()
}

func writeTask(b *strings.Builder, name, title string, findings []report.Finding) {
	box := "x"
	if len(findings) > 0 {
		box = " "
	}
	fmt.Fprintf(b, "- [%s] **%s**%s\n", box, report.Markdown(name), report.Markdown(title))
	for _, f := range findings {
		fmt.Fprintf(b, "  - %s: %s: %s\n", report.Markdown(f.Location()), f.Severity, report.Markdown(f.Message))
	}
}

func (item checkedItem) noteSuffix() string {
	if item.note == "" {
		return ""
	}
	return " (" + item.note + ")"
}

// headline names the most telling of the things that went.
func (r *RemovalReport) headline() string {
	things := slices.DeleteFunc(slices.Clone(r.removed), func(t *removal.Thing) bool { return t.MovedTo != "" })
	if len(things) == 0 {
		return "This change removes nothing."
	}
	slices.SortStableFunc(things, func(a, b *removal.Thing) int { return a.Rank() - b.Rank() })
	var labels []string
	for _, t := range things {
		labels = append(labels, t.Label())
	}
	sample := words.Sample(slices.Compact(labels), maxLabels)
	if things[0].Planned {
		return "To remove: " + sample
	}
	return "Removed: " + sample
}
