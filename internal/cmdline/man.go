package cmdline

import (
	"fmt"
	"strings"
)

// ManPage writes the manual of a program and all its commands. more is its last sections, in roff.
func ManPage(root *Command, version, more string) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH %s 1 \"\" \"%s %s\" \"User Commands\"\n.nh\n.ad l\n", strings.ToUpper(root.Name), root.Name, version)
	fmt.Fprintf(&page, ".SH NAME\n%s \\- %s\n", root.Name, roff(root.Usage))
	fmt.Fprintf(&page, ".SH SYNOPSIS\n.B %s\nCOMMAND [flags] [ARG...]\n.SH OPTIONS\n", root.Name)
	writeManRows(&page, GlobalFlagRows())
	page.WriteString(".SH COMMANDS\n")
	root.Walk(func(name string, command *Command) {
		if command != root {
			writeManCommand(&page, name, command)
		}
	})
	return page.String() + more
}

func writeManCommand(page *strings.Builder, name string, command *Command) {
	fmt.Fprintf(page, ".SS %s\n%s.\n", roff(strings.TrimSpace(name+" "+command.ArgsUsage)), roff(command.Usage))
	writeManRows(page, command.FlagRows())
	for paragraph := range strings.SplitSeq(command.Description, "\n\n") {
		if strings.Contains(paragraph, "\n  ") { // laid out by hand
			fmt.Fprintf(page, ".PP\n.nf\n%s\n.fi\n", roff(paragraph))
		} else {
			fmt.Fprintf(page, ".PP\n%s\n", roff(paragraph))
		}
	}
}

func writeManRows(page *strings.Builder, rows []Row) {
	for _, row := range rows {
		fmt.Fprintf(page, ".TP\n\\fB%s\\fR\n%s\n", roff(row.Term), roff(row.Text))
	}
}

// roff escapes text, so that an example can be pasted and no line is taken for a request.
func roff(text string) string {
	escapes := strings.NewReplacer(
		`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, `"`, `\(dq`, "~", `\(ti`, "^", `\(ha`,
		"\n.", "\n\\&.",
	)
	return escapes.Replace("\n" + text)[1:]
}
