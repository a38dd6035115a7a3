package main

import (
	"context"

	"devtool/internal/cmdline"
)

// manCommand is for the installer and for packagers.
func manCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "man",
		Hidden:      true,
		Usage:       "Print the manual page",
		Description: cmdline.Examples("devtool man | man -l -"),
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
	c.Out.Printf("%s", cmdline.ManPage(rootCommand(), version, manEnd))
	return nil
}
