package main

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/config"
	"devtool/internal/ui"
)

// completeCommand answers the completion scripts. It is given the words up to
// the cursor and prints a line for each candidate, with a tab before its
// description. The words are only parsed: no command's Action is ever called.
func completeCommand() *cli.Command {
	return &cli.Command{Name: "__complete", Hidden: true, Action: action(1, anyNumber, complete)}
}

// candidate is a word that may come next.
type candidate struct{ word, description string }

// These two leave the work to the shell.
const (
	anyFile   = ":files"
	anyFolder = ":folders"
)

func complete(ctx context.Context, c *call) error {
	before, current := c.args[:len(c.args)-1], c.args[len(c.args)-1]
	for _, found := range c.candidates(ctx, before, current) {
		switch {
		case found.word == anyFile || found.word == anyFolder:
			c.Out.Printf("%s\n", found.word)
		case strings.HasPrefix(found.word, current) && ui.Safe(found.word) == found.word:
			c.Out.Printf("%s\n", strings.TrimSpace(found.word+"\t"+ui.Safe(found.description)))
		}
	}
	return nil
}

func (c *call) candidates(ctx context.Context, before []string, current string) []candidate {
	line, _ := parseCommandLine(rootCommand(), before, false)
	flag, lead := "", ""
	if last := len(before) - 1; line == nil && isFlag(before[last]) { // it lacks its value
		flag = before[last]
		line, _ = parseCommandLine(rootCommand(), before[:last], false)
	}
	if line == nil {
		return nil
	}
	for _, dir := range line.dirs {
		if os.Chdir(config.ExpandHome(dir)) != nil {
			return nil
		}
	}
	if flag == "" && line.dash < 0 && strings.HasPrefix(current, "-") {
		var hasValue bool
		if flag, _, hasValue = strings.Cut(current, "="); !hasValue {
			return flagCandidates(line.command)
		}
		lead = flag + "="
	}
	if flag == "" {
		return c.wordCandidates(ctx, line)
	}
	placeholder := flagPlaceholder(line.command, strings.TrimLeft(flag, "-"))
	if comma := strings.LastIndexByte(current, ','); placeholder == "IDS" && comma >= 0 {
		lead = current[:comma+1]
	}
	found := c.values(ctx, placeholder)
	for i := range found {
		if found[i].word != anyFile && found[i].word != anyFolder {
			found[i].word = lead + found[i].word
		}
	}
	return found
}

func flagCandidates(command *cli.Command) []candidate {
	found := []candidate{{"--help", "show the command's help"}}
	for _, row := range append(flagRows(command), globalFlagRows()...) {
		for name := range strings.SplitSeq(row.term, ", ") {
			found = append(found, candidate{strings.Fields(name)[0], row.text})
		}
	}
	return found
}

// wordCandidates are the subcommands, and the values of the next positional.
func (c *call) wordCandidates(ctx context.Context, line *commandLine) (found []candidate) {
	if len(line.args) == 0 {
		for _, sub := range line.command.VisibleCommands() {
			found = append(found, candidate{sub.Name, sub.Usage})
		}
	}
	usage, _, _ := strings.Cut(line.command.ArgsUsage, "[--")
	placeholders := strings.Fields(usage)
	at := len(line.args)
	if strings.Contains(usage, "...") {
		at = min(at, len(placeholders)-1)
	}
	if line.help || at >= len(placeholders) {
		return found
	}
	placeholder := strings.Trim(placeholders[at], "[].")
	if placeholder == "ID" && line.command.Name == "kill" { // elsewhere an ID is a new one
		placeholder = "WORKER"
	}
	return append(found, c.values(ctx, placeholder)...)
}

// flagPlaceholder says what a flag's value is, as ArgsUsage would: a name such
// as FILE, or the choices that end its usage, as a|b|c.
func flagPlaceholder(command *cli.Command, name string) string {
	flag, ok := findFlag(command, name).(cli.DocGenerationFlag)
	switch {
	case name == "C":
		return "DIR"
	case name == "runtime":
		return "RUNTIME"
	case !ok:
		return ""
	}
	placeholder, usage := splitUsage(flag)
	_, list, listed := strings.Cut(usage, ": ")
	choices := strings.Split(list, ", ")
	if listed && placeholder != "IDS" && !slices.ContainsFunc(choices, func(word string) bool { return strings.Contains(word, " ") }) {
		return strings.Join(choices, "|")
	}
	return placeholder
}
