package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/release"
)

func releaseSignoffCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "signoff",
		Usage:     "Walk through the manual checklist, and record who tried what",
		ArgsUsage: "[VERSION]",
		Description: cmdline.Examples(
			"devtool release signoff              # asks about each open item",
			"devtool release signoff --list",
			"devtool release signoff 1.4.0 --item 2,5",
		),
		Flags: []cli.Flag{
			cmdline.Completing(revisions, &cli.StringFlag{Name: "ref", Usage: "the commit `REV` that you tried, if not HEAD"}),
			&cli.StringSliceFlag{Name: "item", Usage: "sign off the items with these `NUMBERS`, without asking"},
			&cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "sign off every open item, without asking"},
			&cli.StringFlag{Name: "by", Usage: "the `NAME` of who tried it, if not git's user"},
			&cli.BoolFlag{Name: "list", Usage: "show the items and sign nothing"},
			jsonFlag(),
		},
		Action: action(0, 1, signOff),
	}
}

func signOff(ctx context.Context, c *call) error {
	list, err := c.app.ReleaseChecklist(ctx, release.Target{Version: c.Arg(0), Ref: c.flag.String("ref")}, c.flag.String("by"))
	if err != nil {
		return err
	}
	if c.flag.Bool("list") {
		return printChecklist(c.Out, list, c.flag.Bool("json"))
	}
	chosen := list.Unsigned()
	byNumber := c.flag.IsSet("item")
	if byNumber {
		if chosen, err = itemIndexes(listFlag(c.flag, "item"), len(list.Items)); err != nil {
			return err
		}
	}
	var works func(index int) (bool, error)
	if !byNumber && !c.flag.Bool("yes") {
		works = askAboutItem(ctx, c.Terminal, list)
	}
	signed, err := app.SignOff(ctx, list, chosen, works)
	if err == nil {
		err = printChecklist(c.Out, list, c.flag.Bool("json"))
	}
	if signed > 0 { // also after Ctrl-C: each answer was saved
		printSigned(c.Terminal, list, signed)
	}
	if open := len(list.Unsigned()); err == nil && !byNumber && open > 0 {
		return errs.Refusef("%s still open", words.Count(open, "item is", "items are")).WithHint("run this again to go on")
	}
	return err
}

// itemIndexes turns the numbers that --list shows into indexes, each once.
func itemIndexes(numbers []string, count int) (indexes []int, err error) {
	for _, word := range numbers {
		number, err := strconv.Atoi(word)
		if err != nil || number < 1 || number > count {
			return nil, errs.Errorf("there is no item %q", word).WithHint("--list shows their numbers, 1 to %d", count)
		}
		indexes = append(indexes, number-1)
	}
	slices.Sort(indexes)
	return slices.Compact(indexes), nil
}

// askAboutItem names each section before its first question.
func askAboutItem(ctx context.Context, terminal *ui.Terminal, list *release.Checklist) func(index int) (bool, error) {
	section := ""
	return func(index int) (bool, error) {
		item := list.Items[index]
		if terminal.Interactive() && item.Section != section {
			section = item.Section
			terminal.Err.Printf("%s\n", terminal.Err.Paint(ui.Bold, words.Safe(section)))
		}
		question := fmt.Sprintf("%d/%d %s - does it work?", index+1, len(list.Items), item.Text)
		return terminal.Confirm(ctx, question, "--yes for every item, or --item NUMBERS")
	}
}

func printSigned(terminal *ui.Terminal, list *release.Checklist, signed int) {
	terminal.Err.Printf("Signed off %s at %s. Commit %s for the gate to see it.\n",
		words.Count(signed, "item"), list.Subject.Commit.Short(), words.Safe(list.Record))
	if list.Tagged != "" {
		terminal.Warnf("%s is tagged already, and the tag's commit cannot hold this record; sign off before tagging", list.Tagged)
	}
}

func printChecklist(out *ui.Stream, list *release.Checklist, asJSON bool) error {
	if asJSON {
		return ui.WriteJSON(out, struct {
			Release release.Subject `json:"release"`
			Record  string          `json:"record"`
			Items   []release.Item  `json:"items"`
		}{list.Subject, list.Record, list.Items})
	}
	out.Printf("%s\n", out.Paint(ui.Bold, words.Safe(releaseHeading(list.Subject))))
	for i, item := range list.Items {
		box, by := "[ ]", ""
		if item.SignedBy != "" {
			box, by = out.Paint(ui.Green, "[x]"), "  "+out.Paint(ui.Dim, words.Safe(item.SignedBy))
		}
		out.Printf("%3d %s %s%s\n", i+1, box, words.Safe(item.Text), by)
	}
	return nil
}
