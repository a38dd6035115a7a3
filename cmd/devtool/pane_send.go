package main

import (
	"context"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/pane"
	"devtool/internal/ui"
)

func paneSendCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "send",
		Usage:     "Type text into a pane, byte for byte, and press Enter",
		ArgsUsage: "TARGET [TEXT]",
		Args:      []cmdline.Values{paneTargets},
		Description: "A TEXT of - is standard input. One that starts with a dash goes after --.\n\n" + cmdline.Examples(
			`devtool pane send bd-42 "run the tests"`, "devtool pane send bd-42 --file prompt.md", "devtool pane send bd-42:1 --key C-c"),
		Flags: targetFlags(
			&cli.BoolFlag{Name: "no-enter", Usage: "do not press Enter afterwards"},
			messageFileFlag(),
			&cli.StringSliceFlag{Name: "key", Aliases: []string{"k"}, Usage: "press `KEY`, such as C-c, Escape or Up, in place of Enter; may be repeated"},
			forceSendFlag(),
		),
		Action: paneAction(1, 2, sendToPane),
	}
}

func messageFileFlag() cli.Flag {
	return cmdline.Completing(cmdline.Files, &cli.StringFlag{Name: "file", Aliases: []string{"f"}, Usage: "send the content of `FILE`, or of standard input for -"})
}

func forceSendFlag() cli.Flag {
	return &cli.BoolFlag{Name: "force", Usage: "send even while a permission dialog is showing"}
}

func sendToPane(ctx context.Context, c *call) error {
	target, message, err := c.messageAndTarget(ctx)
	if err == nil {
		err = target.Send(ctx, message)
	}
	if err == nil {
		c.paneDone("Keys sent to", target)
	}
	return err
}

func (c *call) messageAndTarget(ctx context.Context) (*pane.Target, pane.Message, error) {
	m := pane.Message{Keys: c.flag.StringSlice("key"), Force: c.flag.Bool("force")}
	m.Enter = len(m.Keys) == 0 && !c.flag.Bool("no-enter")
	var err error
	switch hasText, hasFile := len(c.Args) > 1, c.flag.IsSet("file"); {
	case hasText && hasFile:
		err = c.UsageError("give either TEXT or --file, not both")
	case hasFile:
		m.Text, err = c.readMessage(ctx, c.flag.String("file"))
	case c.Arg(1) == "-" && (c.Dash < 0 || c.Dash > 1):
		m.Text, err = c.readMessage(ctx, "-")
	case hasText || len(m.Keys) > 0:
		m.Text = []byte(c.Arg(1))
	default:
		err = c.UsageError("there is nothing to send to %s", c.Arg(0))
	}
	if err != nil {
		return nil, m, err
	}
	client, err := c.app.Panes(paneOptions(c))
	if m.Enter {
		client, err = c.app.ConfiguredPanes(ctx, paneOptions(c))
	}
	if err != nil {
		return nil, m, err
	}
	target, err := client.Find(ctx, c.Arg(0))
	return target, m, err
}

// readMessage keeps the bytes as they are, and stops just past the limit.
func (c *call) readMessage(ctx context.Context, path string) ([]byte, error) {
	in := c.In
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, errs.Errorf("cannot read the text to send: %w", err)
		}
		defer file.Close()
		in = file
	}
	return (&ui.Terminal{In: io.LimitReader(in, pane.MaxMessage+1)}).ReadAll(ctx)
}
