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
	rows := make([]agent.Row, len(all))
	for i, session := range all {
		rows[i] = session.Row()
	}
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
	home, _ := os.UserHomeDir()
	table := [][]string{{"REF", "RUNTIME", "STATE", "AGE", "FOLDER", "BRANCH", "LABEL", "SUMMARY"}}
	for _, row := range rows {
		folder := row.Folder
		if below, err := filepath.Rel(home, folder); err == nil && filepath.IsLocal(below) {
			folder = filepath.Join("~", below)
		}
		table = append(table, []string{
			row.Ref, row.Runtime, row.Standing(), words.Age(time.Duration(row.AgeSeconds) * time.Second), folder, row.Branch, row.Label, row.Summary,
		})
	}
	if width := out.Width(); width > 0 && width < sessionTableWidth {
		for _, cells := range table[1:] {
			printSessionCard(out, cells)
		}
	} else if len(rows) > 0 {
		out.Table(table)
	}
}

// printSessionCard keeps the ref whole on a narrow terminal, where a table would cut it.
func printSessionCard(out *ui.Stream, cells []string) {
	out.Printf("%s  %s\n", out.Paint(ui.Bold, words.Safe(cells[0])), strings.Join(cells[1:4], "  "))
	where, what := cmp.Or(cells[4], "no folder"), strings.Trim(cells[6]+": "+cells[7], ": ")
	if cells[5] != "" {
		where = fmt.Sprintf("%s (%s)", where, cells[5])
	}
	for _, line := range []string{where, what} {
		if line != "" {
			out.Printf("    %s\n", words.Truncate(words.Safe(line), out.Width()-4))
		}
	}
}
