package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/worktree"
)

const worktreeTargetHelp = "A TARGET is an issue, a branch, a unique part of a branch's name, or . for the\ncurrent worktree."

func worktreeDiffCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:           "diff",
		Usage:          "Show all that a worktree changed since its base, committed or not",
		ArgsUsage:      "TARGET",
		Args:           []cmdline.Values{worktreeNames},
		YieldsWhenBare: true,
		Description:    worktreeTargetHelp + "\n\n" + cmdline.Examples("devtool worktree diff 123", "devtool worktree diff . --stat"),
		Flags:          []cli.Flag{&cli.BoolFlag{Name: "stat", Usage: "give only the size of each file's change"}, jsonFlag()},
		Action:         action(1, 1, showWorktreeDiff),
	}
}

func showWorktreeDiff(ctx context.Context, c *call) error {
	project, err := c.app.Worktrees(ctx, worktreeView(c.Terminal))
	if err != nil {
		return err
	}
	diff, err := project.Diff(ctx, c.Arg(0), !c.flag.Bool("stat"))
	switch {
	case err != nil:
		return err
	case c.flag.Bool("json"):
		return ui.WriteJSON(c.Out, diff)
	case len(diff.Files) == 0:
		c.Err.Printf("%s has changed nothing.\n", words.Safe(diff.Branch))
	case c.flag.Bool("stat"):
		printDiffStat(c.Out, diff.Files)
	case c.Out.IsTerminal():
		return c.app.Page(ctx, paintPatch(c.Out, diff.Patch), c.Out.Raw(), c.Err.Raw())
	default:
		c.Out.Printf("%s", diff.Patch) // byte for byte, so that `git apply` takes it
	}
	return nil
}

func printDiffStat(out *ui.Stream, files []worktree.FileStat) {
	rows := [][]string{{"FILE", "LINES"}}
	added, deleted := 0, 0
	for _, file := range files {
		name, lines := file.Path, linesText(file.Added, file.Deleted)
		if file.FormerPath != "" {
			name = file.FormerPath + " -> " + name
		}
		if file.Binary {
			lines = "binary"
		}
		rows = append(rows, []string{name, lines})
		added += file.Added
		deleted += file.Deleted
	}
	out.FittedTable(rows, ui.Fit{Whole: []string{"LINES"}})
	out.Printf("\n%s, %s\n", words.Count(len(files), "file"), linesText(added, deleted))
}

func linesText(added, deleted int) string { return fmt.Sprintf("+%d -%d", added, deleted) }

// paintPatch also keeps a file's control characters from the terminal.
func paintPatch(out *ui.Stream, patch string) string {
	styles := map[byte]ui.Style{'+': ui.Green, '-': ui.Red, '@': ui.Cyan, 'd': ui.Bold}
	var painted strings.Builder
	for line := range strings.Lines(patch) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		for i, cell := range cells {
			cells[i] = words.Safe(cell)
		}
		text := strings.Join(cells, "\t")
		if style, ok := styles[line[0]]; ok {
			text = out.Paint(style, text)
		}
		painted.WriteString(text + "\n")
	}
	return painted.String()
}
