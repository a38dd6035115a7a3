package main

import (
	"context"
	"strconv"
	"time"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/internal/words"
)

func orcAnswerCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "answer",
		Usage:     "Pick an option of the menu that a pane is showing",
		ArgsUsage: "TARGET N",
		Args:      []cmdline.Values{paneTargets},
		Description: "Options count from 1, as status lists them. It moves the pointer there, checks,\n" +
			"presses Enter, and waits for the menu to clear.\n\n" +
			cmdline.Examples("devtool pane orc status bd-42", "devtool pane orc answer bd-42 2"),
		Flags:  targetFlags(&cli.StringFlag{Name: "id", Usage: "answer only the menu with this `ID`, from status --json"}, jsonFlag()),
		Action: paneAction(2, 2, answerMenu),
	}
}

func answerMenu(ctx context.Context, c *call) error {
	number, err := strconv.Atoi(c.Arg(1))
	if err != nil || number < 1 {
		return c.UsageError("%q is not the number of an option; they count from 1", c.Arg(1))
	}
	if c.flag.IsSet("id") && c.flag.String("id") == "" {
		return c.UsageError("--id is empty")
	}
	target, err := findTarget(ctx, c)
	if err != nil {
		return err
	}
	answeredAt := time.Now()
	menu, err := target.Choose(ctx, c.flag.String("id"), number)
	if err != nil {
		return err
	}
	c.app.NoteInput(ctx, target, answeredAt)
	_, _ = target.Status(ctx) // for the name of its window
	picked := menu.Options[number-1]
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, struct {
			targetJSON
			Question string `json:"question"`
			Picked   string `json:"picked"`
		}{newTargetJSON(target), menu.Title, picked})
	}
	printDone(c.Out, `Picked "`+words.Safe(picked)+`" in`, target)
	return nil
}
