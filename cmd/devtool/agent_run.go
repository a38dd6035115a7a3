package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
	"devtool/internal/app"
	"devtool/internal/errs"
	"devtool/internal/textfile"
	"devtool/internal/ui"
	"devtool/internal/words"
)

// sessionRunFlags are shared by new and resume.
func sessionRunFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "headless", Usage: "run one turn without a pane, and print the answer"},
		&cli.DurationFlag{Name: "timeout", Usage: "with --headless, stop the turn after `TIME`, such as 10m"},
		&cli.StringFlag{Name: "socket", Usage: "open the pane on the tmux server at `SOCKET`, a path or a name"},
		jsonFlag(),
	}
}

// textArgument is arg, or standard input for "-".
func textArgument(ctx context.Context, in io.Reader, arg string) (string, error) {
	if arg != "-" {
		return arg, nil
	}
	data, err := readMessage(ctx, in)
	if len(data) > textfile.MaxSize {
		return "", errs.Errorf("the text is larger than the limit of %d MiB", textfile.MaxSize>>20).WithHint("save it to a file, and name that")
	}
	text, _ := textfile.Decode(data)
	return strings.TrimSuffix(string(text), "\n"), err
}

// sessionRunOptions reads sessionRunFlags, and the prompt that promptArg stands for.
func sessionRunOptions(ctx context.Context, c *call, promptArg string) (app.RunOptions, error) {
	options := app.RunOptions{Panes: paneOptions(c), Headless: c.flag.Bool("headless"), Timeout: c.flag.Duration("timeout")}
	if c.flag.IsSet("timeout") && !options.Headless {
		return options, c.UsageError("--timeout needs --headless: a session in a pane has no time limit")
	}
	prompt, err := textArgument(ctx, c.In, promptArg)
	if err != nil {
		return options, err
	}
	if options.Headless && strings.TrimSpace(prompt) == "" {
		return options, c.UsageError("--headless needs a prompt, or - to read it from standard input")
	}
	options.Prompt = prompt
	return options, nil
}

func printSessionRun(ctx context.Context, c *call, verb string, result app.SessionRun) error {
	if c.flag.Bool("json") {
		sessions, err := c.app.Sessions(ctx, paneOptions(c))
		if err != nil {
			return err
		}
		return ui.WriteJSON(c.Out, struct {
			agent.Row
			Answer string `json:"answer,omitempty"`
		}{app.MaskSummaries(ctx, sessions.Rows(ctx, sessions.Describe(result.Session)))[0], result.Answer})
	}
	done := fmt.Sprintf("%s %s session %s", verb, result.Session.Runtime, words.Safe(result.Session.Ref))
	if result.Place.ID != "" {
		c.Out.Printf("%s (worker %s, pane %s).\n", done, words.Safe(result.Place.Worker), result.Place.ID)
		return nil
	}
	c.Err.Printf("%s.\n", done)
	printLines(c.Out, result.Answer)
	return nil
}

// printLines prints text from elsewhere with its lines and tabs, and no other control character.
func printLines(out *ui.Stream, text string) {
	for line := range strings.Lines(text) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		for i, cell := range cells {
			cells[i] = words.Safe(cell)
		}
		out.Printf("%s\n", strings.Join(cells, "\t"))
	}
}
