package main

import (
	"context"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/ui"
)

// manCommand is for the installer and for packagers.
func manCommand() *cli.Command {
	return &cli.Command{
		Name:        "man",
		Hidden:      true,
		Usage:       "Print the manual page",
		Description: examples("devtool man | man -l -"),
		Action:      action(0, 0, printManPage),
	}
}

const manEnd = `.SH FILES
.TP
.I ~/.config/devtool/config.toml
Your settings.
.TP
.I .devtool.toml
The team's settings.
.TP
.I .devtool.local.toml
Your settings for one repository.
.TP
.I .ai-team/redacted.json
Your redaction patterns, never committed.
.SH EXIT STATUS
.TP
.B 0
Done, or nothing found.
.TP
.B 1
Findings, a failed gate, or a target that refused.
.TP
.B 2
Bad usage, bad configuration, or the work could not be done.
.SH SEE ALSO
.BR git (1),
.BR githooks (5),
.BR tmux (1)
`

func printManPage(_ context.Context, c *call) error {
	root := rootCommand()
	c.Out.Printf(".TH DEVTOOL 1 \"\" \"devtool %s\" \"User Commands\"\n.nh\n.ad l\n", version)
	c.Out.Printf(".SH NAME\ndevtool \\- %s\n.SH SYNOPSIS\n.B devtool\nCOMMAND [flags] [ARG...]\n.SH OPTIONS\n", roff(root.Usage))
	printManRows(c.Out, globalFlagRows())
	c.Out.Printf(".SH COMMANDS\n")
	eachCommand(root.Name, root, func(name string, command *cli.Command) {
		if command == root {
			return
		}
		c.Out.Printf(".SS %s\n%s.\n", roff(strings.TrimSpace(name+" "+command.ArgsUsage)), roff(command.Usage))
		printManRows(c.Out, flagRows(command))
		for paragraph := range strings.SplitSeq(command.Description, "\n\n") {
			if strings.Contains(paragraph, "\n  ") { // laid out by hand
				c.Out.Printf(".PP\n.nf\n%s\n.fi\n", roff(paragraph))
			} else {
				c.Out.Printf(".PP\n%s\n", roff(paragraph))
			}
		}
	})
	c.Out.Printf("%s", manEnd)
	return nil
}

func printManRows(out *ui.Stream, rows []helpRow) {
	for _, row := range rows {
		out.Printf(".TP\n\\fB%s\\fR\n%s\n", roff(row.term), roff(row.text))
	}
}

// roff escapes text, so that an example can be pasted and no line is taken for a request.
func roff(text string) string {
	escapes := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`, `"`, `\(dq`, "~", `\(ti`, "^", `\(ha`, "\n.", "\n\\&.")
	return escapes.Replace("\n" + text)[1:]
}
