package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/ui"
)

// commandLine is the arguments sorted into their parts. urfave/cli would take
// a flag after a positional for another positional, silently.
type commandLine struct {
	command *cli.Command
	names   []string // the program and its subcommands, as typed
	flags   []string // the command's own, with their values
	args    []string
	dash    int // how many of args came before "--"; -1 without one
	// lastFlag is how many of args came before the last flag, or "--".
	lastFlag int

	dirs        []string
	debug, help bool
}

// parseCommandLine sorts args. With linked, the first is the program's own name.
func parseCommandLine(root *cli.Command, args []string, linked bool) (*commandLine, error) {
	line := &commandLine{command: root, dash: -1}
	if !linked {
		line.names = []string{root.Name}
	}
	var named []string
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if isFlag(arg) || arg == "--" {
			line.lastFlag = len(line.args)
		}
		switch {
		case arg == "--":
			line.dash, line.args, args = len(line.args), append(line.args, args...), nil
		case !isFlag(arg):
			if err := line.addWord(arg); err != nil {
				return nil, err
			}
		case arg == "--version" && line.command == root:
			args = append([]string{"version"}, args...)
		case arg == "--debug":
			line.debug = true
		case arg == "--help" || arg == "-h" && findFlag(line.command, "h") == nil:
			line.help = true
		default:
			if !hasValue && (name == "C" || takesValue(line.command, name)) {
				if len(args) == 0 {
					return nil, line.usageError("%s needs a value", arg)
				}
				value, hasValue, args = args[0], true, args[1:]
			}
			switch {
			case name == "C":
				line.dirs = append(line.dirs, value)
				continue
			case hasValue:
				line.flags = append(line.flags, "--"+name+"="+value)
			default:
				line.flags = append(line.flags, "--"+name)
			}
			named = append(named, name)
		}
	}
	return line, line.checkFlags(named)
}

// isFlag leaves "-" (standard input), negative numbers and text such as
// "- first item" to the positionals.
func isFlag(arg string) bool {
	name := strings.TrimLeft(arg, "-")
	return name != arg && name != "" && len(arg)-len(name) <= 2 &&
		(name[0] >= 'a' && name[0] <= 'z' || name[0] >= 'A' && name[0] <= 'Z')
}

// addWord takes a subcommand's name or a positional.
func (l *commandLine) addWord(word string) error {
	switch sub := l.command.Command(word); {
	case sub != nil && len(l.args) == 0:
		l.command, l.names = sub, append(l.names, word)
	case l.command.Action != nil:
		l.args = append(l.args, word)
	case word == "help":
		l.help = true
	default:
		err := l.usageError("%q is not a command of `%s`", word, l.calledAs())
		if meant := nearestCommand(l.command, word); meant != "" {
			return err.WithHint("did you mean `%s %s`?", l.calledAs(), meant)
		}
		return err
	}
	return nil
}

// nearestCommand looks for that very name one level down, then for a like one among parent's subcommands.
func nearestCommand(parent *cli.Command, word string) string {
	var names []string
	for _, sub := range parent.VisibleCommands() {
		if below := sub.Command(word); below != nil && !below.Hidden {
			return sub.Name + " " + word
		}
		names = append(names, sub.Names()...)
	}
	return ui.Nearest(word, names)
}

func findFlag(command *cli.Command, name string) cli.Flag {
	i := slices.IndexFunc(command.Flags, func(flag cli.Flag) bool { return slices.Contains(flag.Names(), name) })
	if i < 0 {
		return nil
	}
	return command.Flags[i]
}

// takesValue also asks the subcommands, since a flag may come before its command.
func takesValue(command *cli.Command, name string) bool {
	if flag, ok := findFlag(command, name).(cli.DocGenerationFlag); ok {
		return flag.TakesValue()
	}
	return slices.ContainsFunc(command.Subcommands, func(sub *cli.Command) bool { return takesValue(sub, name) })
}

func (l *commandLine) checkFlags(named []string) error {
	for _, name := range named {
		if findFlag(l.command, name) != nil || l.help {
			continue
		}
		known := []string{"debug", "help"}
		if l.command.Name == "devtool" {
			known = append(known, "version")
		}
		for _, flag := range l.command.VisibleFlags() {
			known = append(known, flag.Names()...)
		}
		err := l.usageError("`%s` has no flag %s", l.calledAs(), dashed(name))
		if meant := ui.Nearest(name, known); meant != "" {
			return err.WithHint("did you mean %s?", dashed(meant))
		}
		return err.WithHint("see `%s --help`; text that starts with a dash goes after --", l.calledAs())
	}
	return nil
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

// calledAs is the command as it was typed, such as "devtool pane send" or "term send".
func (l *commandLine) calledAs() string { return strings.Join(l.names, " ") }

func (l *commandLine) usageError(format string, args ...any) *ui.Error {
	return ui.Errorf(format, args...).WithHint("see `%s --help`", l.calledAs())
}

// anyNumber is wantArgs' upper limit for a command that has none.
const anyNumber = -1

// wantArgs checks the number of positionals.
func (l *commandLine) wantArgs(least, most int) error {
	usage := strings.TrimSpace(l.calledAs() + " " + l.command.ArgsUsage)
	switch {
	case len(l.args) < least:
		return l.usageError("too few arguments for `%s`", usage)
	case len(l.args) > most && most != anyNumber:
		return l.usageError("too many arguments for `%s`", usage)
	}
	return nil
}

// wantWhole refuses unquoted text, the positionals from first on, that may have
// lost words to our flags: without its -C, `git -C other reset` is another command.
func (l *commandLine) wantWhole(first int) error {
	words := l.args[first:]
	unquoted := len(words) > 1 || len(l.dirs) > 0 && !strings.Contains(words[0], " ")
	if !unquoted || l.lastFlag <= first {
		return nil
	}
	before := strings.Join(slices.Concat(l.names, l.args[:first]), " ")
	return ui.Errorf("a flag after %s could be part of the text or meant for `%s`", words[0], l.calledAs()).
		WithHint("put the text last and after --, as in `%s -- %s ...`", before, words[0])
}
