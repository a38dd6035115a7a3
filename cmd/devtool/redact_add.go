package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/textfile"
	"devtool/internal/words"
	"devtool/redact"
)

func redactAddCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "add",
		Usage:     "Add a pattern of your own",
		ArgsUsage: "ALIAS [VALUE]",
		Description: "Without VALUE it reads standard input, or asks without showing what you\n" +
			"type, which keeps it out of your shell's history.\n\n" +
			cmdline.Examples(
				`devtool redact add badge 'EMP-\d{6}'`,
				"devtool redact add client --literal --ignore-case",
				"devtool redact add --preset phone-us",
			),
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "pattern", Usage: "VALUE is a regular expression, as by default"},
			&cli.BoolFlag{Name: "literal", Usage: "VALUE is plain text"},
			&cli.BoolFlag{
				Name:  "preset",
				Usage: "VALUE, or else ALIAS, is a preset: phone-us, phone-intl, email, ssn, card, iban or home-path",
			},
			&cli.BoolFlag{Name: "ignore-case", Aliases: []string{"i"}, Usage: "match in any letter case"},
			&cli.StringSliceFlag{Name: "path", Usage: "apply only to this gitignore-style `PATTERN`; may be repeated"},
			cmdline.ChoiceFlag("action", "the `ACTION` on a match", "", "redact", "block", "warn"),
			&cli.StringFlag{Name: "description", Usage: "`TEXT` to show with a match"},
			&cli.BoolFlag{Name: "global", Usage: "add it for every repository"},
		},
		Action: action(1, 2, redactAdd),
	}
}

func redactAdd(ctx context.Context, c *call) error {
	r, err := c.app.Redactor(ctx)
	if err != nil {
		return err
	}
	pattern := redact.Pattern{
		IgnoreCase: c.flag.Bool("ignore-case"), Paths: c.flag.StringSlice("path"),
		Action: c.flag.String("action"), Description: c.flag.String("description"),
	}
	switch {
	case c.flag.Bool("literal") && c.flag.Bool("pattern"):
		return c.UsageError("give --literal or --pattern, not both")
	case c.flag.Bool("preset"):
		pattern.Preset = cmp.Or(c.Arg(1), c.Arg(0))
	case c.flag.Bool("literal"):
		pattern.Literal, err = secretValue(ctx, c, "Text to redact:")
	default:
		pattern.Pattern, err = secretValue(ctx, c, "Regular expression:")
	}
	if err != nil {
		return err
	}
	added, err := r.Add(ctx, c.Arg(0), pattern, c.flag.Bool("global"))
	if added.File != "" {
		c.Out.Printf("Added %q to %s.\n", c.Arg(0), words.Safe(added.File))
	}
	if added.Tried {
		c.Out.Printf("It matches %s in %s today.\n", words.Count(added.Matches, "place"), words.Count(added.Files, "file"))
	}
	if added.TooBroad != "" {
		c.Warnf("this pattern looks far too broad: %s", added.TooBroad)
		c.Hintf(`see them with `+"`devtool redact scan`"+`; narrow it with \b or "paths" in %s`, added.File)
	}
	return err
}

func secretValue(ctx context.Context, c *call, question string) (string, error) {
	switch {
	case len(c.Args) > 1 && c.Arg(1) != "-":
		return c.Arg(1), nil
	case c.Interactive():
		return c.AskHidden(ctx, question)
	}
	input, err := c.ReadAll(ctx)
	text, _ := textfile.Decode(input)
	if value := strings.TrimRight(string(text), "\n"); value != "" || err != nil {
		return value, err
	}
	return "", errs.Errorf("no value was given, and there is no terminal to ask on").WithHint("give it after the alias, or on standard input")
}
