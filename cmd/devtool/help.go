package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/ui"
)

const helpWidth = 80

// examples ends a command's Description.
func examples(lines ...string) string {
	return "Examples:\n  " + strings.Join(lines, "\n  ")
}

// helpRow is a command or a flag, and what it does.
type helpRow struct{ term, text string }

func globalFlagRows() []helpRow {
	return []helpRow{{"-C DIR", "run as if started in DIR"}, {"--debug", "trace each step on stderr"}}
}

func printHelp(out *ui.Stream, name string, command *cli.Command) {
	out.Printf("%s.\n\nUsage:\n", command.Usage)
	for _, line := range usageLines(name, command) {
		out.Printf("  %s\n", line)
	}
	var subcommands []helpRow
	for _, sub := range command.VisibleCommands() {
		subcommands = append(subcommands, helpRow{strings.Join(sub.Names(), ", "), sub.Usage})
	}
	printRows(out, "Commands", subcommands)
	printRows(out, "Flags", append(flagRows(command), globalFlagRows()...))
	out.Printf("\n%s\n", command.Description)
}

func usageLines(name string, command *cli.Command) []string {
	var lines []string
	if command.Action != nil {
		lines = append(lines, strings.TrimSpace(name+" [flags] "+command.ArgsUsage))
	}
	if len(command.Subcommands) > 0 {
		lines = append(lines, name+" COMMAND")
	}
	return lines
}

// splitUsage follows urfave/cli's habit: a `WORD` in the usage names the value.
func splitUsage(flag cli.DocGenerationFlag) (value, text string) {
	if parts := strings.SplitN(flag.GetUsage(), "`", 3); len(parts) == 3 {
		return parts[1], strings.Join(parts, "")
	}
	return "VALUE", flag.GetUsage()
}

func flagRows(command *cli.Command) []helpRow {
	var rows []helpRow
	for _, visible := range command.VisibleFlags() {
		flag := visible.(cli.DocGenerationFlag)
		var names []string
		for _, name := range flag.Names() {
			names = append(names, dashed(name))
		}
		slices.SortStableFunc(names, func(a, b string) int { return min(len(a), 3) - min(len(b), 3) })
		row := helpRow{strings.Join(names, ", "), flag.GetUsage()}
		if flag.TakesValue() {
			value, text := splitUsage(flag)
			row = helpRow{row.term + " " + value, text}
			if fallback := strings.Trim(flag.GetDefaultText(), `"`); !slices.Contains([]string{"", "0", "0s"}, fallback) {
				row.text += " (default: " + fallback + ")"
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func printRows(out *ui.Stream, title string, rows []helpRow) {
	if len(rows) == 0 {
		return
	}
	column := 0
	for _, row := range rows {
		column = max(column, len(row.term)+3)
	}
	out.Printf("\n%s:\n", title)
	for _, row := range rows {
		line := "  " + row.term
		for word := range strings.FieldsSeq(row.text) {
			if len(line) > column && len(line)+1+len(word) > helpWidth {
				out.Printf("%s\n", line)
				line = ""
			}
			line += strings.Repeat(" ", max(0, column-len(line))) + " " + word
		}
		out.Printf("%s\n", line)
	}
}
