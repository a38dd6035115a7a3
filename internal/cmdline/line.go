package cmdline

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/words"
)

// Line is the arguments sorted into their parts. urfave/cli would take a flag
// after a positional for another positional, silently.
type Line struct {
	Command *Command
	Names   []string // the program and its subcommands, as typed
	Flags   []string // the command's own, each as --name or --name=value
	Args    []string
	Dash    int // how many of Args came before "--"; -1 without one

	Dirs        []string // from each -C
	Debug, Help bool

	root *Command
	// yielding has each command that YieldsWhenBare read as a positional.
	yielding bool
	// lastFlag is how many of Args came before the last flag, or "--".
	lastFlag int
}

// Parse sorts a program's arguments.
func Parse(root *Command, args []string) (*Line, error) {
	line, err := parse(root, args, true)
	if err == nil && line.NamesBareCommand() && !line.Help {
		return line, nil
	}
	return parse(root, args, false)
}

func parse(root *Command, args []string, yielding bool) (*Line, error) {
	line := &Line{Command: root, Names: []string{root.Name}, Dash: -1, root: root, yielding: yielding}
	if err := line.read(args); err != nil {
		return nil, err
	}
	return line, line.checkFlags()
}

// NamesBareCommand reports whether the one positional is the name of a subcommand that YieldsWhenBare.
func (l *Line) NamesBareCommand() bool {
	if len(l.Args) != 1 || l.Dash == 0 {
		return false
	}
	sub := l.Command.Command(l.Args[0])
	return sub != nil && sub.YieldsWhenBare
}

// ParseLinked is Parse for a program that was called by the name of one of its commands.
func ParseLinked(root *Command, name string, args []string) (*Line, error) {
	line := &Line{Command: root.Command(name), Names: []string{name}, Dash: -1, root: root}
	if err := line.read(args); err != nil {
		return nil, err
	}
	return line, line.checkFlags()
}

func (l *Line) read(args []string) (err error) {
	for len(args) > 0 && err == nil {
		arg := args[0]
		args = args[1:]
		switch {
		case arg == "--":
			l.lastFlag, l.Dash = len(l.Args), len(l.Args)
			l.Args = append(l.Args, args...)
			return nil
		case IsFlag(arg):
			l.lastFlag = len(l.Args)
			args, err = l.addFlag(arg, args)
		default:
			err = l.addWord(arg)
		}
	}
	return err
}

// IsFlag leaves "-" (standard input), negative numbers and text such as
// "- first item" to the positionals.
func IsFlag(arg string) bool {
	name, dashed := strings.CutPrefix(arg, "-")
	name = strings.TrimPrefix(name, "-")
	return dashed && name != "" && isLetter(name[0])
}

func isLetter(b byte) bool { return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' }

// addFlag takes a flag, and returns the arguments that are left after its value.
func (l *Line) addFlag(arg string, rest []string) ([]string, error) {
	switch {
	case arg == "--version" && l.Command == l.root:
		return rest, l.addWord("version")
	case arg == "--debug":
		l.Debug = true
		return rest, nil
	case arg == "--help", arg == "-h" && l.Command.Flag("h") == nil:
		l.Help = true
		return rest, nil
	}
	name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	if !hasValue && (name == dirFlag || takesValue(l.Command, name)) {
		if len(rest) == 0 {
			return nil, l.UsageError("%s needs a value", arg)
		}
		value, hasValue, rest = rest[0], true, rest[1:]
	}
	switch {
	case name == dirFlag:
		l.Dirs = append(l.Dirs, value)
	case hasValue:
		l.Flags = append(l.Flags, "--"+name+"="+value)
	default:
		l.Flags = append(l.Flags, "--"+name)
	}
	return rest, nil
}

const dirFlag = "C"

// addWord takes a subcommand's name or a positional.
func (l *Line) addWord(word string) error {
	sub := l.Command.Command(word)
	if sub != nil && sub.YieldsWhenBare && l.yielding {
		sub = nil
	}
	switch {
	case sub != nil && len(l.Args) == 0:
		l.Command, l.Names = sub, append(l.Names, word)
	case l.Command.Action != nil:
		l.Args = append(l.Args, word)
	case word == "help":
		l.Help = true
	default:
		err := l.UsageError("%q is not a command of `%s`", word, l.CalledAs())
		if meant := nearestCommand(l.Command, word); meant != "" {
			return err.WithHint("did you mean `%s %s`?", l.CalledAs(), meant)
		}
		return err
	}
	return nil
}

// nearestCommand looks for that very name one level down, then for a like one among parent's subcommands.
func nearestCommand(parent *Command, word string) string {
	var names []string
	for _, sub := range parent.VisibleCommands() {
		if below := sub.Command(word); below != nil && !below.Hidden {
			return sub.Name + " " + word
		}
		names = append(names, sub.Names()...)
	}
	return words.Nearest(word, names)
}

// takesValue also asks the subcommands, since a flag may come before its command.
func takesValue(command *Command, name string) bool {
	if flag, ok := command.Flag(name).(cli.DocGenerationFlag); ok {
		return flag.TakesValue()
	}
	return slices.ContainsFunc(command.Subcommands, func(sub *Command) bool { return takesValue(sub, name) })
}

func (l *Line) checkFlags() error {
	for _, flag := range l.Flags {
		name, _, _ := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
		if l.Command.Flag(name) == nil && !l.Help {
			return l.unknownFlag(name)
		}
	}
	return nil
}

func (l *Line) unknownFlag(name string) error {
	known := []string{"debug", "help"}
	if l.Command == l.root {
		known = append(known, "version")
	}
	for _, flag := range l.Command.VisibleFlags() {
		known = append(known, flag.Names()...)
	}
	err := l.UsageError("`%s` has no flag %s", l.CalledAs(), Dashed(name))
	if meant := words.Nearest(name, known); meant != "" {
		return err.WithHint("did you mean %s?", Dashed(meant))
	}
	return err.WithHint("see `%s --help`; text that starts with a dash goes after --", l.CalledAs())
}

// Dashed writes a flag's name as it is typed.
func Dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
