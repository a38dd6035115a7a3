package languages

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
	"devtool/internal/glob"
)

// argument is a string in code, with what it is given to, in lower case.
type argument struct {
	value                 string
	receiver, call, label string
	first                 bool // no string comes before it in the call
}

// readLibraryCalls finds what users of a program see: flags, subcommands,
// settings, environment variables, and the values that they take.
func readLibraryCalls(f *source.File) {
	hasString := map[source.Token]bool{}
	for t := range f.Tokens() {
		switch {
		case t.IsString():
			call := enclosingCall(t)
			readString(f, t, describeArgument(t, call, !hasString[call]))
			hasString[call] = true
		case t.Starts("env", ".") && spelling.Shouted(t.Plus(2).Text()):
			t.Plus(2).Declare(source.Decl{Kind: source.EnvVar, Public: true})
		case t.Starts("choices Choice possible_values value_parser Literal enum", "= : ( ["):
			readChoices(f, t)
		}
	}
	adoptFlags(f)
}

// enclosingCall looks through a list, as in run(["git", "status"]).
func enclosingCall(t source.Token) source.Token {
	open := t.Parent()
	if open.Prev().Starts("( = :", "[") || open.Prev().Starts("string", "{") {
		return open.Parent()
	}
	return open
}

func describeArgument(t, call source.Token, first bool) argument {
	label := t.Label()
	if t.Parent().Prev().Is("string") { // Label: []string{"name"}
		label = t.Parent().Plus(-3).Label()
	}
	if call.Prev().Is("{ ,") { // an element of []*cli.Command{{...}}
		call = call.Parent()
	}
	receiver, name := call.Callee()
	return argument{t.Content(), strings.ToLower(receiver), strings.ToLower(name), strings.ToLower(label), first}
}

func readString(f *source.File, t source.Token, arg argument) {
	flag := dashedName(arg.value)
	name, _, _ := strings.Cut(arg.value, " ")
	if flag == "" && !spelling.IsName(name, "-.:") {
		return
	}
	for _, rule := range libraryRules {
		if rule.dashed != (flag != "") || !rule.matches(arg, f.Text) {
			continue
		}
		d := source.Decl{Kind: rule.kind, Name: flag, Public: true, Borrowed: rule.borrowed, Inherits: arg.receiver == "persistentflags"}
		if !rule.dashed {
			d.Name = name
		}
		if fitsKind(d, arg.value) {
			t.Declare(d)
			return
		}
	}
	if flag != "" { // compared by hand, or passed to some other program
		compared := t.Prev().Is("case when == =") || t.Next().Is("=> ->")
		t.Declare(source.Decl{Kind: source.Flag, Name: flag, Public: true, Borrowed: !compared})
	}
}

// dashedName is the long flag of "--name", "--name=VALUE" or "-n, --name <value>", or "".
func dashedName(value string) string {
	short, rest, _ := strings.Cut(value, "--")
	name := spelling.FirstName(rest, "-")
	shortIsFlag := short == "" || short[0] == '-' && len(short) <= len("-n, ")
	if !shortIsFlag || !spelling.IsName(name, "-") {
		return ""
	}
	return name
}

func (r libraryRule) matches(arg argument, fileText string) bool {
	if r.labels == "" && !r.dashed && (!arg.first || arg.label != "") {
		return false
	}
	inPlace := listHas(r.calls, arg.call) && listHas(r.receivers, arg.receiver) && listHas(r.labels, arg.label)
	return inPlace && strings.Contains(fileText, r.fileHas)
}

func listHas(patterns, name string) bool {
	for pattern := range strings.FieldsSeq(patterns) {
		literal, _, _ := strings.Cut(strings.TrimLeft(pattern, "*"), "*") // far cheaper to look for than the pattern
		if name != "" && strings.Contains(name, literal) && glob.MatchText(pattern, name) {
			return true
		}
	}
	return patterns == ""
}

// fitsKind keeps out strings that stand in the right place, but cannot be such a name.
func fitsKind(d source.Decl, value string) bool {
	switch d.Kind {
	case source.EnvVar:
		return spelling.Shouted(value)
	case source.Subcommand:
		return !spelling.Capitalized(d.Name)
	}
	return len(d.Name) > 1 && (d.Name == value || value[0] == '-')
}

// readChoices reads the list of values after a word such as "choices".
func readChoices(f *source.File, word source.Token) {
	const maxGap = 4 // tokens, as in value_parser(&[
	for gap := 1; gap <= maxGap; gap++ {
		if list := word.Plus(gap); list.Starts("( [ {", source.AnyString) {
			list.DeclareValues(choicesOwner(f, word))
			return
		}
	}
}

// choicesOwner names the field or the flag whose values are listed.
func choicesOwner(f *source.File, word source.Token) string {
	for word.Plus(-2).Starts(source.AnyWord, ".") {
		word = word.Plus(-2)
	}
	if label := word.Label(); label != "" && !spelling.OneOf(label, "type choices") {
		return label
	}
	if len(f.Decls) > 0 && f.Decls[len(f.Decls)-1].Kind == source.Flag {
		return "--" + f.Decls[len(f.Decls)-1].Name
	}
	return ""
}

// adoptFlags gives each flag to the file's only subcommand.
func adoptFlags(f *source.File) {
	commands := slices.DeleteFunc(slices.Clone(f.Decls), func(d source.Decl) bool { return d.Kind != source.Subcommand })
	owner := ""
	if len(commands) == 1 {
		owner = commands[0].Name
	} else if len(commands) == 0 && spelling.OneOf(path.Base(path.Dir(f.Path)), "commands cmds subcommands") {
		owner = path.Base(source.WithoutExtension(f.Path))
	}
	for i, d := range f.Decls {
		if d.Kind == source.Flag && !d.Inherits {
			f.Decls[i].Owner = owner
		}
	}
}
