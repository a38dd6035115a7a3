package checklists

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"devtool/checklists/internal/removal"
	"devtool/internal/report"
	"devtool/internal/ui"
	"devtool/internal/words"
)

// WriteText prints the checklist for a person.
func (r *RemovalReport) WriteText(out *ui.Stream) {
	out.Printf("%s\n\n", words.Safe(r.headline()))
	width := cmp.Or(out.Width(), 200) - 9
	counts, shown := map[report.Severity]int{}, map[string]bool{}
	for _, item := range r.items {
		box := out.Paint(ui.Green, "[x]")
		if len(item.findings) > 0 {
			box = "[ ]"
		}
		out.Printf("%s %s: %s%s\n", box, out.Paint(ui.Bold, words.Safe(item.Name)), words.Safe(item.Title), item.aside())
		for _, f := range item.findings {
			counts[f.Severity]++
			out.Printf("    %s %s %s\n", words.Safe(f.Location()+":"), out.Paint(f.Severity.Style(), string(f.Severity)+":"), words.Safe(f.Message))
			if f.text != "" {
				out.Printf("      %s\n", out.Paint(ui.Dim, "| "+shorten(words.Safe(f.text), width)))
			}
			if !shown[f.Hint] {
				shown[f.Hint] = true
				out.Printf("      %s %s\n", out.Paint(ui.Cyan, "hint:"), words.Safe(f.Hint))
			}
		}
	}
	switch {
	case len(counts) > 0:
		out.Printf("\n%s, %s.\n", words.Count(counts[report.Error], "error"), words.Count(counts[report.Warning], "warning"))
	case r.Unreadable == nil:
		out.Printf("\nNothing was left behind.\n")
	default:
		out.Printf("\n")
	}
	if r.Unreadable != nil {
		out.Printf("Not checked, as unreadable: %s.\n", words.Safe(listed(r.Unreadable, 5)))
	}
}

// Markdown is the checklist as a task list for a pull request.
func (r *RemovalReport) Markdown() string {
	var b strings.Builder
	b.WriteString(report.Markdown(r.headline()) + "\n\n")
	for _, item := range r.items {
		writeTask(&b, item.Name, ": "+item.Title+item.aside(), item.plainFindings())
	}
	if r.Unreadable != nil {
		b.WriteString("\n**Not checked, as unreadable:** " + report.Markdown(listed(r.Unreadable, 20)) + "\n")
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

func (item checkedItem) aside() string {
	if item.note == "" {
		return ""
	}
	return " (" + item.note + ")"
}

// headline names the most telling of the things that went.
func (r *RemovalReport) headline() string {
	weight := func(t *removal.Thing) int {
		return slices.Index([]bool{t.Kind == removal.Named, t.Kind == removal.Folder, t.Kind == removal.File, t.Visible(), t.Kind.TopLevel(), true}, true)
	}
	things := slices.DeleteFunc(slices.Clone(r.removed), func(t *removal.Thing) bool { return t.MovedTo != "" })
	slices.SortStableFunc(things, func(a, b *removal.Thing) int { return weight(a) - weight(b) })
	var labels []string
	for _, t := range things {
		labels = append(labels, t.Label())
	}
	switch labels = slices.Compact(labels); {
	case labels == nil:
		return "This change removes nothing."
	case things[0].Planned:
		return "To remove: " + listed(labels, 3)
	}
	return "Removed: " + listed(labels, 3)
}

func shorten(text string, width int) string {
	if runes := []rune(text); len(runes) > max(width, 20) {
		return string(runes[:max(width, 20)-1]) + "…"
	}
	return text
}
