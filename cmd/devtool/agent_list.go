package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/internal/words"
)

// sessionTableWidth is the narrowest terminal on which a session fits one line.
const sessionTableWidth = 130

func agentListCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "list",
		Usage:       "List the sessions on disk, newest first, whoever started them",
		Description: cmdline.Examples("devtool agent list", "devtool agent list --json"),
		Flags:       []cli.Flag{jsonFlag()},
		Action:      action(0, 0, listSessions),
	}
}

func listSessions(ctx context.Context, c *call) error {
	sessions, err := c.app.Sessions(ctx, paneOptions(c))
	if err != nil {
		return err
	}
	all, err := sessions.All()
	if err != nil {
		return err
	}
	rows := app.MaskSummaries(ctx, sessions.Rows(ctx, all...))
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, struct {
			Sessions []agent.Row `json:"sessions"`
		}{rows})
	}
	if len(rows) == 0 {
		c.Err.Printf("No sessions. Start one with `devtool agent new`.\n")
	}
	printSessions(c.Out, rows)
	return nil
}

func printSessions(out *ui.Stream, rows []agent.Row) {
	if len(rows) == 0 {
		return
	}
	if width := out.Width(); width > 0 && width < sessionTableWidth {
		for _, row := range rows {
			printSessionCard(out, row)
		}
		return
	}
	table := [][]string{{"REF", "RUNTIME", "STATE", "AGE", "FOLDER", "BRANCH", "LABEL", "SUMMARY"}}
	for _, row := range rows {
		table = append(table, []string{
			row.Ref, row.Runtime, row.StateText(), sessionAge(row), fromHome(row.Folder), row.Branch, row.Label, row.Summary,
		})
	}
	out.FittedTable(table, ui.Fit{Whole: []string{"STATE"}})
}

func sessionAge(row agent.Row) string { return words.Age(time.Duration(row.AgeSeconds) * time.Second) }

// fromHome writes the home folder as "~".
func fromHome(folder string) string {
	home, _ := os.UserHomeDir()
	if below, err := filepath.Rel(home, folder); err == nil && filepath.IsLocal(below) {
		return filepath.Join("~", below)
	}
	return folder
}

// printSessionCard keeps the ref whole on a narrow terminal, where a table would cut it.
func printSessionCard(out *ui.Stream, row agent.Row) {
	const indent = "    "
	out.Printf("%s  %s  %s  %s\n", out.Paint(ui.Bold, words.Safe(row.Ref)), row.Runtime, row.StateText(), sessionAge(row))
	where := cmp.Or(fromHome(row.Folder), "no folder")
	if row.Branch != "" {
		where = fmt.Sprintf("%s (%s)", where, row.Branch)
	}
	what := strings.Trim(row.Label+": "+row.Summary, ": ")
	for _, line := range []string{where, what} {
		if line != "" {
			out.Printf("%s%s\n", indent, words.Truncate(words.Safe(line), out.Width()-len(indent)))
		}
	}
}
