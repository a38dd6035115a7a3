package cmdline

import (
	"context"
	"embed"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/trace"
	"devtool/internal/words"
)

// The scripts know no command: they ask the binary, so an upgrade cannot leave them stale.
//
//go:embed completions
var completionScripts embed.FS

// CompletionScript gives the script for bash, zsh or fish.
func CompletionScript(shell string) (script []byte, known bool) {
	script, err := completionScripts.ReadFile("completions/devtool." + shell)
	return script, err == nil
}

// Candidate is a word that may come next.
type Candidate struct{ Word, Description string }

// Values finds the candidates for a flag or a positional, given the line so far.
// It runs at each Tab, so it must not write, or ask tmux or the network.
type Values func(ctx context.Context, line *Line) ([]Candidate, error)

// The scripts take these two as a request to complete paths themselves.
const (
	anyFile   = ":files"
	anyFolder = ":folders"
)

// Files offers any file.
func Files(context.Context, *Line) ([]Candidate, error) { return []Candidate{{Word: anyFile}}, nil }

// Folders offers any folder.
func Folders(context.Context, *Line) ([]Candidate, error) { return []Candidate{{Word: anyFolder}}, nil }

// Words offers a fixed list.
func Words(list ...string) Values {
	return func(context.Context, *Line) ([]Candidate, error) { return Candidates(list), nil }
}

// Candidates makes candidates without descriptions.
func Candidates(list []string) (found []Candidate) {
	for _, word := range list {
		found = append(found, Candidate{Word: word})
	}
	return found
}

func (c Candidate) isRequest() bool { return c.Word == anyFile || c.Word == anyFolder }

// Complete answers a completion script, which gives the words up to the cursor.
// Each line is a candidate, with a tab before its description. The words are
// only parsed: no Action is ever called.
func Complete(ctx context.Context, root *Command, typed []string) (lines []string) {
	before, current := typed[:len(typed)-1], typed[len(typed)-1]
	for _, found := range candidates(ctx, root, before, current) {
		switch {
		case found.isRequest():
			lines = append(lines, found.Word)
		case strings.HasPrefix(found.Word, current) && words.Safe(found.Word) == found.Word:
			lines = append(lines, strings.TrimSpace(found.Word+"\t"+words.Safe(found.Description)))
		}
	}
	return lines
}

func candidates(ctx context.Context, root *Command, before []string, current string) []Candidate {
	line, _ := Parse(root, before) // an unknown flag still gives a line
	if line == nil {
		last := len(before) - 1
		line, _ = Parse(root, before[:last])
		if line == nil || !IsFlag(before[last]) {
			return nil
		}
		return line.flagValues(ctx, before[last], "", current) // the flag lacked its value
	}
	if line.Dash >= 0 || !strings.HasPrefix(current, "-") {
		return line.nextWords(ctx)
	}
	if flag, _, hasValue := strings.Cut(current, "="); hasValue {
		return line.flagValues(ctx, flag, flag+"=", current)
	}
	return flagNames(line.Command)
}

// flagValues completes a flag's value. lead is what the word has before the value.
func (l *Line) flagValues(ctx context.Context, flag, lead, current string) []Candidate {
	name := strings.TrimLeft(flag, "-")
	declared, _ := l.Command.Flag(name).(completedFlag)
	if name == dirFlag {
		declared.values = Folders
	}
	if comma := strings.LastIndexByte(current, ','); declared.list && comma >= 0 {
		lead = current[:comma+1]
	}
	found := l.find(ctx, declared.values)
	for i := range found {
		if !found[i].isRequest() {
			found[i].Word = lead + found[i].Word
		}
	}
	return found
}

func flagNames(command *Command) []Candidate {
	found := []Candidate{{"--help", "show the command's help"}}
	for _, flag := range command.VisibleFlags() {
		text := flagRow(flag.(cli.DocGenerationFlag)).Text
		for _, name := range dashedNames(flag) {
			found = append(found, Candidate{name, text})
		}
	}
	for _, row := range GlobalFlagRows() {
		found = append(found, Candidate{strings.Fields(row.Term)[0], row.Text})
	}
	return found
}

// nextWords are the subcommands, and the values of the next positional.
func (l *Line) nextWords(ctx context.Context) (found []Candidate) {
	if len(l.Args) == 0 {
		for _, sub := range l.Command.VisibleCommands() {
			found = append(found, Candidate{sub.Name, sub.Usage})
		}
	}
	at := len(l.Args)
	if l.Command.RepeatsLast {
		at = min(at, len(l.Command.Args)-1)
	}
	if l.Help || at >= len(l.Command.Args) {
		return found
	}
	return slices.Concat(found, l.find(ctx, l.Command.Args[at]))
}

func (l *Line) find(ctx context.Context, values Values) []Candidate {
	if values == nil {
		return nil
	}
	found, err := values(ctx, l)
	if err != nil {
		trace.Printf("complete: %v", err) // a message would land in the middle of the user's line
	}
	return found
}
