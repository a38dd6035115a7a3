package main

import (
	"context"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/pane"
	"devtool/internal/ui"
	"devtool/internal/words"
)

const defaultReadLines = 100

func paneReadCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "read",
		Usage:     "Print a pane's output, with wrapped lines joined",
		ArgsUsage: "TARGET",
		Args:      []cmdline.Values{paneTargets},
		Description: "Line 1 is the oldest that tmux has kept. Searches cover all of them.\n\n" + cmdline.Examples(
			"devtool pane read bd-42 -n 20", "devtool pane read bd-42 --grep 'FAIL|panic'", "devtool pane read bd-42:1 -f"),
		Flags: targetFlags(
			&cli.IntFlag{Name: "lines", Aliases: []string{"n"}, Usage: "only the last `N` lines (default: 100, unless other flags select)"},
			&cli.IntFlag{Name: "from", Usage: "start at line `N`"},
			&cli.IntFlag{Name: "to", Usage: "stop after line `N`"},
			&cli.StringFlag{Name: "range", Usage: "lines `FROM:TO`, both included"},
			&cli.StringFlag{Name: "search", Usage: "only lines that hold `TEXT`, in any case"},
			&cli.StringFlag{Name: "grep", Usage: "only lines that match `REGEXP`"},
			&cli.BoolFlag{Name: "all", Usage: "the whole history"},
			&cli.BoolFlag{Name: "reverse", Usage: "newest first"},
			&cli.BoolFlag{Name: "follow", Aliases: []string{"f"}, Usage: "keep printing new lines until Ctrl-C"},
			redactOutputFlag(), jsonFlag(),
		),
		Action: paneAction(1, 1, readPane),
	}
}

func redactOutputFlag() cli.Flag {
	return &cli.BoolFlag{Name: "redact", Usage: "put placeholders for secrets, by the rules of the current folder"}
}

// outputMask is nil without --redact.
func outputMask(ctx context.Context, c *call) (func(string) string, error) {
	if !c.flag.Bool("redact") {
		return nil, nil
	}
	r, err := c.app.Checker(ctx)
	if err != nil {
		return nil, err
	}
	return r.Mask, nil
}

type linesJSON struct {
	targetJSON
	Lines []string `json:"lines"`
}

func readPane(ctx context.Context, c *call) error {
	selection, err := lineSelection(c)
	if err != nil {
		return err
	}
	if selection.Mask, err = outputMask(ctx, c); err != nil {
		return err
	}
	target, err := findTarget(ctx, c)
	if err != nil {
		return err
	}
	if c.flag.Bool("follow") {
		return untilInterrupted(target.Follow(ctx, selection, func(lines []string) error {
			if c.flag.Bool("json") {
				return json.NewEncoder(c.Out).Encode(linesJSON{newTargetJSON(target), lines})
			}
			return printPaneLines(c.Out, lines)
		}))
	}
	lines, err := target.Read(ctx, selection)
	if err != nil {
		return err
	}
	if c.flag.Bool("reverse") {
		slices.Reverse(lines)
	}
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, linesJSON{newTargetJSON(target), append([]string{}, lines...)})
	}
	return printPaneLines(c.Out, lines)
}

// printPaneLines is exact for a program. A terminal or a CI log could act on what it is shown.
func printPaneLines(out *ui.Stream, lines []string) error {
	shown := out.IsTerminal() || os.Getenv("GITHUB_ACTIONS") == "true"
	var text strings.Builder
	for _, line := range lines {
		if shown {
			line = words.Safe(line)
		}
		text.WriteString(line + "\n")
	}
	out.Printf("%s", text.String())
	return out.Failure()
}

// clashingReadFlags are the pairs that cannot be used together.
var clashingReadFlags = [][2]string{
	{"range", "from"}, {"range", "to"}, {"all", "lines"}, {"follow", "reverse"}, {"follow", "to"}, {"follow", "range"},
}

func lineSelection(c *call) (s pane.Selection, err error) {
	isSet := c.flag.IsSet
	for _, clash := range clashingReadFlags {
		if isSet(clash[0]) && isSet(clash[1]) {
			return s, c.UsageError("--%s cannot be used with --%s", clash[0], clash[1])
		}
	}
	s = pane.Selection{From: c.flag.Int("from"), To: c.flag.Int("to"), Last: c.flag.Int("lines")}
	if isSet("range") {
		s.From, s.To, err = parseLineRange(c.flag.String("range"))
		if err != nil {
			return s, c.UsageError("--range takes FROM:TO, such as 100:200, not %q", c.flag.String("range"))
		}
	}
	badEnd := isSet("to") && s.To < 1
	badCount := isSet("lines") && s.Last < 1
	switch {
	case s.From < 0 || badEnd || badCount:
		return s, c.UsageError("lines are counted from 1")
	case s.To > 0 && s.From > s.To:
		return s, c.UsageError("line %d comes after line %d", s.From, s.To)
	case !slices.ContainsFunc([]string{"lines", "from", "to", "range", "search", "grep", "all"}, isSet):
		s.Last = defaultReadLines
	case isSet("search") || isSet("grep"):
		s.Match, err = lineMatcher(c.flag.String("search"), c.flag.String("grep"))
	}
	return s, err
}

// lineMatcher takes the lines that hold text, in any case, and match expression. Either may be "".
func lineMatcher(text, expression string) (func(line string) bool, error) {
	pattern, err := regexp.Compile(expression)
	if err != nil {
		return nil, errs.Errorf("--grep: %w", err).WithHint("use --search for plain text")
	}
	text = strings.ToLower(text)
	return func(line string) bool {
		return pattern.MatchString(line) && strings.Contains(strings.ToLower(line), text)
	}, nil
}

// parseLineRange reads "100:200" or "100-200". With a colon either end may be left out.
func parseLineRange(text string) (from, to int, err error) {
	first, last, hasColon := strings.Cut(text, ":")
	if !hasColon {
		first, last, _ = strings.Cut(text, "-")
	}
	if first != "" || !hasColon {
		from, err = strconv.Atoi(first)
		if err != nil {
			return 0, 0, err
		}
	}
	if last == "" && hasColon {
		return from, 0, nil
	}
	to, err = strconv.Atoi(last)
	if to < 1 {
		return 0, 0, strconv.ErrRange
	}
	return from, to, err
}
