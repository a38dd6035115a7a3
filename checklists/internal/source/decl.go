package source

// Kind is what sort of thing a name stands for. Its value reads well in a message.
type Kind string

// The kinds of declaration.
const (
	Function  Kind = "function"
	Type      Kind = "type"
	Variable  Kind = "variable"
	Export    Kind = "export" // a name that a module passes on from another
	Method    Kind = "method"
	Field     Kind = "field" // also a member of an enum
	Parameter Kind = "parameter"

	Value      Kind = "value" // one of the strings that a type, flag or setting takes
	Flag       Kind = "flag"
	Subcommand Kind = "subcommand"
	Setting    Kind = "setting"
	CommandID  Kind = "command"
	EnvVar     Kind = "environment variable"
	Task       Kind = "task" // a make target or a package script

	Dependency Kind = "dependency" // also a tool or a service
	Package    Kind = "package"    // one that the project publishes, or a program that it installs
	Anchor     Kind = "heading"

	// What the general rule finds, where no reader knows better.
	Quoted   Kind = "quoted name"
	Assigned Kind = "assigned name"
)

// TopLevel reports whether names of this kind belong to a module.
func (k Kind) TopLevel() bool { return k == Function || k == Type || k == Variable || k == Export }

// Member reports whether names of this kind belong to a type.
func (k Kind) Member() bool { return k == Method || k == Field }

// General reports whether nothing is known of such a name but that a line quoted or assigned it.
func (k Kind) General() bool { return k == Quoted || k == Assigned }

// AnyName is the name of a declaration that takes every name, such as **kwargs.
const AnyName = "*"

// Decl is one name that a file brings into being.
type Decl struct {
	Kind  Kind
	Name  string // a flag's is without its dashes
	Owner string // the type, function, flag, subcommand or parent key that it belongs to
	At    int    // byte offset

	Public bool
	// Inherits marks a type that has a base, and its members, which the base may supply too.
	Inherits bool
	// Borrowed marks a name that may be somebody else's: a method that overrides,
	// a setting that is only read, a flag that may be passed to another program, a local.
	Borrowed bool
}

// Import is one name or module that a file takes from another.
type Import struct {
	From   string // the module as written
	Name   string // "" for the module itself, AnyName for all its names
	Local  string // what the file calls it; "" when it binds nothing
	At     int    // byte offset of Name, or of Local
	Span   Span   // the whole statement
	Public bool   // passed on to the file's own importers
}
