package cmdline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/words"
)

// HelpWidth is the terminal that every help must fit.
const HelpWidth = 80

// Row is a command or a flag, and what it does.
type Row struct{ Term, Text string }

// GlobalFlagRows describes the flags that every command takes.
func GlobalFlagRows() []Row {
	return []Row{{"-C DIR", "run as if started in DIR"}, {"--debug", "trace each step on stderr"}}
}

// Help is the help of a command that is called name.
func (c *Command) Help(name string) string {
	var help strings.Builder
	fmt.Fprintf(&help, "%s.\n\nUsage:\n", c.Usage)
	for _, line := range c.UsageLines(name) {
		fmt.Fprintf(&help, "  %s\n", line)
	}
	var subcommands []Row
	for _, sub := range c.VisibleCommands() {
		subcommands = append(subcommands, Row{strings.Join(sub.Names(), ", "), sub.Usage})
	}
	writeRows(&help, "Commands", subcommands)
	writeRows(&help, "Flags", append(c.FlagRows(), GlobalFlagRows()...))
	fmt.Fprintf(&help, "\n%s\n", c.Description)
	return help.String()
}

// UsageLines shows the ways to call a command that is called name.
func (c *Command) UsageLines(name string) []string {
	var lines []string
	if c.Action != nil {
		lines = append(lines, strings.TrimSpace(name+" [flags] "+c.ArgsUsage))
	}
	if len(c.Subcommands) > 0 {
		lines = append(lines, name+" COMMAND")
	}
	return lines
}

// FlagRows describes the command's own flags.
func (c *Command) FlagRows() (rows []Row) {
	for _, flag := range c.VisibleFlags() {
		rows = append(rows, flagRow(flag.(cli.DocGenerationFlag)))
	}
	return rows
}

func flagRow(flag cli.DocGenerationFlag) Row {
	term := strings.Join(dashedNames(flag), ", ")
	if !flag.TakesValue() {
		return Row{term, flag.GetUsage()}
	}
	value, text := splitUsage(flag)
	fallback := strings.Trim(flag.GetDefaultText(), `"`)
	if !slices.Contains([]string{"", "0", "0s"}, fallback) {
		text += " (default: " + fallback + ")"
	}
	return Row{term + " " + value, text}
}

// dashedNames gives a flag's short names, then its long ones.
func dashedNames(flag cli.Flag) []string {
	var short, long []string
	for _, name := range flag.Names() {
		if len(name) == 1 {
			short = append(short, Dashed(name))
		} else {
			long = append(long, Dashed(name))
		}
	}
	return append(short, long...)
}

// splitUsage follows urfave/cli's habit: a `WORD` in the usage names the value.
func splitUsage(flag cli.DocGenerationFlag) (value, text string) {
	if parts := strings.SplitN(flag.GetUsage(), "`", 3); len(parts) == 3 {
		return parts[1], strings.Join(parts, "")
	}
	return "VALUE", flag.GetUsage()
}

func writeRows(help *strings.Builder, title string, rows []Row) {
	if len(rows) == 0 {
		return
	}
	const margin = len("  ") // before a term, and after the longest
	column := 0
	for _, row := range rows {
		column = max(column, margin+len(row.Term)+margin)
	}
	fmt.Fprintf(help, "\n%s:\n", title)
	for _, row := range rows {
		lead := "  " + row.Term
		for _, line := range words.Wrap(row.Text, HelpWidth-column) {
			fmt.Fprintf(help, "%-*s%s\n", column, lead, line)
			lead = ""
		}
	}
}
