package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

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
	repo, cfg, err := c.app.Project(ctx)
	if err != nil {
		return err
	}
	list, err := release.OpenChecklist(ctx, repo, cfg, release.Target{Version: c.Arg(0), Ref: c.flag.String("ref")}, c.flag.String("by"))
	if err != nil {
		return err
	}
	if c.flag.Bool("list") {
		return c.printChecklist(list)
	}
	signed, err := c.signItems(ctx, list)
	if err == nil {
		err = c.printChecklist(list)
	}
	if signed > 0 { // also after Ctrl-C: each answer was saved
		c.Err.Printf("Signed off %s at %s. Commit %s for the gate to see it.\n", words.Count(signed, "item"), list.Subject.Commit.Short(), words.Safe(list.Record))
		if list.Tagged != "" {
			c.Warnf("%s is tagged already, and the tag's commit cannot hold this record; sign off before tagging", list.Tagged)
		}
	}
	if err == nil && !c.flag.IsSet("item") && len(openItems(list)) > 0 {
		return errs.Refusef("%s still open", words.Count(len(openItems(list)), "item is", "items are")).WithHint("run this again to go on")
	}
	return err
}

func openItems(list *release.Checklist) (indexes []int) {
	for i, item := range list.Items {
		if item.SignedBy == "" {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// signItems signs what the flags or the answers say, and returns how many.
func (c *call) signItems(ctx context.Context, list *release.Checklist) (signed int, err error) {
	chosen := openItems(list)
	if c.flag.IsSet("item") {
		chosen = nil
		for _, word := range c.listFlag("item") {
			number, err := strconv.Atoi(word)
			if err != nil || number < 1 || number > len(list.Items) {
				return 0, errs.Errorf("there is no item %q", word).WithHint("--list shows their numbers, 1 to %d", len(list.Items))
			}
			chosen = append(chosen, number-1)
		}
		chosen = slices.Compact(slices.Sorted(slices.Values(chosen)))
	}
	if len(chosen) == 0 {
		return 0, nil
	}
	if err := list.Ready(ctx); err != nil {
		return 0, err
	}
	if c.flag.Bool("yes") || c.flag.IsSet("item") {
		if err := list.Sign(ctx, chosen...); err != nil {
			return 0, err
		}
		return len(chosen), nil
	}
	section := ""
	for _, i := range chosen {
		if item := list.Items[i]; c.Interactive() && item.Section != section {
			section = item.Section
			c.Err.Printf("%s\n", c.Err.Paint(ui.Bold, words.Safe(section)))
		}
		works, err := c.Confirm(ctx, fmt.Sprintf("%d/%d %s - does it work?", i+1, len(list.Items), list.Items[i].Text), "--yes for every item, or --item NUMBERS")
		if err != nil {
			return signed, err
		}
		if works {
			if err := list.Sign(ctx, i); err != nil {
				return signed, err
			}
			signed++
		}
	}
	return signed, nil
}

func (c *call) printChecklist(list *release.Checklist) error {
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, struct {
			Release release.Subject `json:"release"`
			Record  string          `json:"record"`
			Items   []release.Item  `json:"items"`
		}{list.Subject, list.Record, list.Items})
	}
	c.Out.Printf("%s\n", c.Out.Paint(ui.Bold, words.Safe(releaseHeading(list.Subject))))
	for i, item := range list.Items {
		box, by := "[ ]", ""
		if item.SignedBy != "" {
			box, by = c.Out.Paint(ui.Green, "[x]"), "  "+c.Out.Paint(ui.Dim, words.Safe(item.SignedBy))
		}
		c.Out.Printf("%3d %s %s%s\n", i+1, box, words.Safe(item.Text), by)
	}
	return nil
}
