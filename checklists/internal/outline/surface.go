package outline

import (
	"path"
	"slices"
	"strings"
)

// literal is a string in code, with what it is given to.
type literal struct {
	value          string
	receiver, call string // receiver.call(... value ...), or the type of a composite
	label          string // label: value, or label = value
	position       int    // how many strings come before it in the call
	compared       bool   // in a case or an equality
	clap           bool   // the file builds a command line, so Command::new is no process
}

// surfaceRules tell what users see from how a string is used. The first that matches wins.
var surfaceRules = []struct {
	kind     Kind
	borrowed bool
	matches  func(literal) bool
}{
	{Flag, false, declaresDashedFlag},
	{Flag, true, readsFlag},
	{Flag, false, declaresBareFlag},
	{EnvVar, false, readsEnvironment},
	{CommandID, false, func(l literal) bool {
		return l.position == 0 && OneOf(l.call, "registerCommand registerTextEditorCommand") && IsName(l.value, ".-:")
	}},
	{Program, true, startsProgram},
	{Subcommand, false, declaresSubcommand},
	{Setting, true, readsSetting},
}

func declaresDashedFlag(l literal) bool {
	return strings.HasPrefix(l.value, "-") && strings.Contains(l.value, "--") && (l.compared || l.label == "" &&
		OneOf(l.call, "add_argument add_option addoption option Option requiredOption addOption make_option partial on opt flag"))
}

const flagTypes = "bool string int int32 int64 uint uint32 uint64 float32 float64 duration var count text func"

func readsFlag(l literal) bool {
	return l.position == 0 && IsName(l.value, "-") && (OneOf(l.call, "is_present value_of values_of get_flag get_one get_many") ||
		HasWord(l.receiver, "flags flag") && (strings.HasPrefix(l.call, "Get") || strings.HasPrefix(l.call, "Mark") || OneOf(l.call, "Changed Lookup")))
}

func declaresBareFlag(l literal) bool {
	switch {
	case !IsName(l.value, "-"):
		return false
	case l.label != "":
		return l.label == "long" || l.label == "Name" && strings.HasSuffix(l.call, "Flag")
	case l.position > 0:
		return false
	}
	registry := HasWord(l.receiver, "flag flags pflag flagset") || OneOf(l.receiver, "f fs")
	typed := Capitalized(l.call) && HasWord(l.call, flagTypes)
	return OneOf(l.call, "long option Flag") || l.clap && OneOf(l.call, "flag switch") || typed && (registry || strings.HasSuffix(l.call, "Var") || strings.HasSuffix(l.call, "VarP")) ||
		Capitalized(l.call) && strings.HasSuffix(l.call, "Flag") && l.receiver != "" && !HasWord(l.call, "get has is mark")
}

func readsEnvironment(l literal) bool {
	const names = "env getenv environ envvar envvars environment"
	return isShouted(l.value) && (HasWord(l.label, names) ||
		(HasWord(l.call, names) || HasWord(l.receiver, names)) && !HasWord(l.call, "set setenv unsetenv remove pop setdefault") && l.position == 0 && l.call != "env" ||
		l.call == "env" && l.clap)
}

func startsProgram(l literal) bool {
	return l.position == 0 && l.label == "" && IsName(l.value, "-") &&
		(OneOf(l.call, "LookPath which spawn spawnSync execFile execFileSync execa Popen check_output check_call") ||
			OneOf(l.receiver, "exec execabs subprocess") || l.receiver == "Command" && l.call == "new" && !l.clap)
}

func declaresSubcommand(l literal) bool {
	name, _, _ := strings.Cut(l.value, " ")
	switch {
	case !IsName(name, "-:") || Capitalized(name):
		return false
	case l.label != "":
		return l.label == "Use" || OneOf(l.label, "Name name") && OneOf(l.call, "Command command add_parser")
	}
	return l.position == 0 && (OneOf(l.call, "add_parser command NewFlagSet NewSubcommand") ||
		l.clap && OneOf(l.receiver, "Command SubCommand App") && OneOf(l.call, "new with_name"))
}

func readsSetting(l literal) bool {
	return l.position == 0 && l.label == "" && IsName(l.value, ".-") && (configLike(l.receiver) || l.receiver == "viper") &&
		HasWord(l.call, "get has inspect default is") || l.position == 0 && OneOf(l.call, "config settings") && IsName(l.value, ".-")
}

// readSurface finds what users of a program see: flags, subcommands, settings,
// environment variables, and the values that they take.
func (f *File) readSurface() {
	clap := f.Language == Rust && (strings.Contains(f.Text, "clap") || strings.Contains(f.Text, "Arg::"))
	positions := map[int]int{}
	for i := range f.tokens {
		if f.kind(i) == word {
			f.surfaceWord(i)
		}
		value := f.str(i)
		if value == "" || len(value) > 100 || f.parent(i) < 0 && !isShouted(value) && !strings.HasPrefix(value, "--") {
			continue
		}
		open := f.parent(i)
		if f.text(open) == "[" && f.is(open-1, "( = :") || f.text(open) == "{" && f.text(open-1) == "string" {
			open = f.parent(open)
		}
		l := literal{value: value, label: f.label(i), position: positions[open], clap: clap}
		l.compared = f.is(i-1, "case ==") || f.text(i-1) == "=" && f.text(i-2) == "==" || f.text(i+1) == "=>"
		l.receiver, l.call = f.callee(open)
		if f.text(open) == "{" && l.label == "Name" && l.call == "" { // an element of []*cli.Command{{...}}
			l.receiver, l.call = f.callee(f.parent(open))
		} else if f.text(f.parent(i)-1) == "string" {
			l.label = f.label(f.parent(i) - 3)
		}
		positions[open]++
		f.surfaceString(i, l)
	}
	f.adoptFlags()
}

func (f *File) surfaceString(i int, l literal) {
	for _, rule := range surfaceRules {
		if !rule.matches(l) {
			continue
		}
		d := Decl{Kind: rule.kind, Name: l.value, Public: true, Borrowed: rule.borrowed}
		switch rule.kind {
		case Flag:
			if _, name, dashed := strings.Cut(l.value, "--"); dashed {
				d.Name = name[:strings.IndexAny(name+" ", " =/,[<")]
			}
			d.Inherits = l.receiver == "PersistentFlags"
		case Subcommand:
			d.Name, _, _ = strings.Cut(l.value, " ")
		case Setting:
			if section := f.parent(i); f.text(section-3) == ")" || f.text(section-1) == ">" {
				d.Owner = f.section(section)
			}
		}
		if len(d.Name) > 1 && IsName(d.Name, "-.:") {
			f.declare(i, d)
		}
		return
	}
}

// section is the "app" of getConfiguration("app").get("key"), given the last bracket.
func (f *File) section(open int) string {
	for i := open - 1; i > max(0, open-12); i-- {
		if f.text(i) == ")" {
			return f.str(i - 1)
		}
	}
	return ""
}

// surfaceWord reads process.env.NAME, and the lists of values that an option takes.
func (f *File) surfaceWord(i int) {
	switch text := f.text(i); text {
	case "env":
		if f.text(i+1) == "." && isShouted(f.text(i+2)) && f.text(i+3) != "=" && f.Language == Script {
			f.declare(i+2, Decl{Kind: EnvVar, Public: true})
		}
	case "choices", "Choice", "possible_values", "value_parser", "Literal", "enum":
		open := i + 1
		for n := 0; n < 4 && f.kind(open+1) != quoted; n++ {
			open++
		}
		if f.is(open, "( [ {") && f.is(i+1, "= : ( [") {
			f.declareValues(open, f.valueOwner(i), text != "Literal")
		}
	case "name_long": // a flag as a type with methods
		if body := f.find(i, "{", ";"); body >= 0 && f.kind(body+1) == quoted {
			f.declare(body+1, Decl{Kind: Flag, Public: true})
		}
	}
}

// valueOwner names the flag, field or type whose values are listed at i.
func (f *File) valueOwner(i int) string {
	for f.text(i-1) == "." && f.kind(i-2) == word {
		i -= 2
	}
	if label := f.label(i); label != "" && !OneOf(label, "type choices") {
		return label
	}
	for j := len(f.Decls) - 1; j >= 0 && f.Decls[j].At < f.token(i).start; j-- {
		if f.Decls[j].Kind == Flag {
			return "--" + f.Decls[j].Name
		} else if f.Decls[j].Kind != Value {
			break
		}
	}
	return ""
}

// adoptFlags gives each flag to the file's only subcommand, or to the one declared before it.
func (f *File) adoptFlags() {
	commands := slices.DeleteFunc(slices.Clone(f.Decls), func(d Decl) bool { return d.Kind != Subcommand })
	if len(commands) == 0 && OneOf(path.Base(path.Dir(f.Path)), "commands cmds subcommands") {
		commands = []Decl{{Name: strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))}}
	}
	for i, d := range f.Decls {
		if d.Kind != Flag {
			continue
		}
		f.Decls[i].Owner = ""
		for _, command := range commands {
			// Rust declares a command's flags in a struct that may be anywhere.
			if !d.Inherits && (len(commands) == 1 || command.At < d.At && f.Language != Rust) {
				f.Decls[i].Owner = command.Name
			}
		}
	}
}
