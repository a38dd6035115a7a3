package source

// Form is the broad sort of a language.
type Form uint8

// The forms.
const (
	Other  Form = iota
	Tokens      // code that the lexer reads
	Script      // shell and make, which are commands line by line
	Data
	Prose
)

// Language is all that the linter knows of one. Each has a folder under languages.
type Language struct {
	Name         string
	Files        string // patterns for a file's name in lower case, with spaces between them
	Interpreters string // for a file that starts with "#!"
	Form         Form
	Syntax       Syntax
	// Compiled says that a build fails on a name that is defined nowhere. So a
	// use that cannot be traced is more likely a library's name than a leftover.
	Compiled bool

	// Read fills in the file's declarations and imports.
	Read func(*File)
	// Scope is where a file's top-level names live. Without it they are global.
	Scope func(path string) string
	// Locate lists the paths, with or without extension, that an import may stand for.
	// One that starts with Anywhere may lie in any folder.
	Locate func(importer, from string) []string
	// Package names the dependency that an import would come from, or gives ""
	// for the standard library and for relative imports.
	Package func(from string) string
}

// Anywhere starts a path of which only the end is known.
const Anywhere = "**/"

// IsCode reports whether the language is a programming language.
func (l *Language) IsCode() bool { return l.Form == Tokens }
