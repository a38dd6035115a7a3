package main

import (
	"context"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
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
func (c *call) textArgument(ctx context.Context, arg string) (string, error) {
	if arg != "-" {
		return arg, nil
	}
	data, err := c.readMessage(ctx, arg)
	if len(data) > textfile.MaxSize {
		return "", errs.Errorf("the text is larger than the limit of %d MiB", textfile.MaxSize>>20).WithHint("save it to a file, and name that")
	}
	text, _ := textfile.Decode(data)
	return strings.TrimSuffix(string(text), "\n"), err
}

func (c *call) sessionPrompt(ctx context.Context, arg string) (string, error) {
	if c.flag.IsSet("timeout") && !c.flag.Bool("headless") {
		return "", c.UsageError("--timeout needs --headless: a session in a pane has no time limit")
	}
	prompt, err := c.textArgument(ctx, arg)
	if err == nil && c.flag.Bool("headless") && strings.TrimSpace(prompt) == "" {
		err = c.UsageError("--headless needs a prompt, or - to read it from standard input")
	}
	return prompt, err
}

// runSession starts or resumes a session as the flags say, and reports it.
func (c *call) runSession(ctx context.Context, sessions *agent.Sessions, session *agent.Session, prompt string) (err error) {
	var answer string
	var place agent.Place
	if c.flag.Bool("headless") {
		answer, err = sessions.RunHeadless(ctx, session, prompt, c.flag.Duration("timeout"))
	} else {
		place, err = sessions.OpenPane(ctx, session, prompt)
	}
	verb := map[bool]string{true: "Started", false: "Resumed"}[session.New]
	switch {
	case err != nil:
		return err
	case c.flag.Bool("json"):
		return ui.WriteJSON(c.Out, struct {
			agent.Row
			Answer string `json:"answer,omitempty"`
		}{sessions.Describe(*session).Row(), answer})
	case place.ID != "":
		c.Out.Printf("%s %s session %s (worker %s, pane %s).\n", verb, session.Runtime, words.Safe(session.Ref), words.Safe(place.Worker), place.ID)
	default:
		c.Err.Printf("%s %s session %s.\n", verb, session.Runtime, words.Safe(session.Ref))
		printLines(c.Out, answer)
	}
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
