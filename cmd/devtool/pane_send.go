package main

import (
	"context"
	"io"
	"os"
	"time"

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
			&cli.StringSliceFlag{
				Name: "key", Aliases: []string{"k"},
				Usage: "press `KEY`, such as C-c, Escape or Up, in place of Enter; may be repeated",
			},
			forceSendFlag(), jsonFlag(),
		),
		Action: paneAction(1, 2, sendToPane),
	}
}

func messageFileFlag() cli.Flag {
	return cmdline.Completing(cmdline.Files,
		&cli.StringFlag{Name: "file", Aliases: []string{"f"}, Usage: "send the content of `FILE`, or of standard input for -"})
}

func forceSendFlag() cli.Flag {
	return &cli.BoolFlag{Name: "force", Usage: "send even while a menu or unsent text is showing"}
}

func sendToPane(ctx context.Context, c *call) error {
	target, message, err := messageAndTarget(ctx, c)
	if err != nil {
		return err
	}
	sentAt := time.Now()
	if err := target.Send(ctx, message); err != nil {
		return err
	}
	if message.Enter {
		c.app.NoteInput(ctx, target, sentAt)
	}
	return reportDone(c, "Keys sent to", target)
}

func messageAndTarget(ctx context.Context, c *call) (*pane.Target, pane.Message, error) {
	text, err := messageText(ctx, c)
	if err != nil {
		return nil, pane.Message{}, err
	}
	message := pane.Message{Text: text, Keys: c.flag.StringSlice("key"), Force: c.flag.Bool("force")}
	message.Enter = len(message.Keys) == 0 && !c.flag.Bool("no-enter")
	var client *pane.Client
	if message.Enter { // only its delay is worth reading the settings for
		client, err = c.app.ConfiguredPanes(ctx, paneOptions(c))
	} else {
		client, err = c.app.Panes(paneOptions(c))
	}
	if err != nil {
		return nil, message, err
	}
	target, err := client.Find(ctx, c.Arg(0))
	return target, message, err
}

// messageText is TEXT, or what --file or standard input holds.
func messageText(ctx context.Context, c *call) ([]byte, error) {
	hasText := len(c.Args) > 1
	hasFile := c.flag.IsSet("file")
	switch {
	case hasText && hasFile:
		return nil, c.UsageError("give either TEXT or --file, not both")
	case hasFile && c.flag.String("file") != "-":
		return readMessageFile(ctx, c.flag.String("file"))
	case hasFile, c.Arg(1) == "-" && !followsDash(c.Line, 1):
		return readMessage(ctx, c.In)
	case hasText || len(c.flag.StringSlice("key")) > 0:
		return []byte(c.Arg(1)), nil
	}
	return nil, c.UsageError("there is nothing to send to %s", c.Arg(0))
}

// followsDash reports whether "--" came before the argument at index.
func followsDash(line *cmdline.Line, index int) bool { return line.Dash >= 0 && line.Dash <= index }

func readMessageFile(ctx context.Context, path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errs.Errorf("cannot read the text to send: %w", err)
	}
	defer file.Close()
	return readMessage(ctx, file)
}

// readMessage keeps the bytes as they are, and stops just past the limit. Ctrl-C ends the wait for them.
func readMessage(ctx context.Context, in io.Reader) ([]byte, error) {
	return (&ui.Terminal{In: io.LimitReader(in, pane.MaxMessage+1)}).ReadAll(ctx)
}
