package outline

import (
	"path"
	"strings"
)

// Language is a family of file formats that are read in one way.
type Language uint8

// The languages. Those up to Generic are code.
const (
	Go     Language = iota
	Script          // TypeScript and JavaScript
	Python
	Rust
	Generic
	Shell
	Make
	JSON
	YAML
	TOML
	Markdown
	RST
	Plain // prose in any other markup
	Other
)

// IsCode reports whether the language is read as tokens.
func (l Language) IsCode() bool { return l <= Generic }

// IsData reports whether the language holds keys and values.
func (l Language) IsData() bool { return l == JSON || l == YAML || l == TOML }

// IsProse reports whether the language is for documents.
func (l Language) IsProse() bool { return l == Markdown || l == RST || l == Plain }

// Detect tells a file's language from its name, or else its first line.
func Detect(name, text string) Language {
	base := strings.ToLower(path.Base(name))
	for _, suffix := range []string{".example", ".sample", ".dist", ".in", ".tmpl"} {
		if rest, ok := strings.CutSuffix(base, suffix); ok && strings.Contains(rest, ".") {
			base = rest
		}
	}
	switch strings.TrimPrefix(path.Ext(base), ".") {
	case "go":
		return Go
	case "ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "vue", "svelte", "astro":
		return Script
	case "py", "pyi", "pyx":
		return Python
	case "rs":
		return Rust
	case "c", "h", "cc", "cpp", "cxx", "hpp", "m", "mm", "cs", "java", "kt", "kts", "scala", "groovy", "swift", "dart",
		"php", "zig", "proto", "rb", "ex", "exs", "pl", "pm", "r", "jl", "nim", "cr", "lua", "hs", "elm":
		return Generic
	case "sh", "bash", "zsh", "fish", "ps1", "psm1", "bats", "bat", "cmd", "nu", "elv":
		return Shell
	case "mk", "just":
		return Make
	case "json", "jsonc", "json5":
		return JSON
	case "yml", "yaml":
		return YAML
	case "toml":
		return TOML
	case "md", "mdx", "markdown", "mdc":
		return Markdown
	case "rst":
		return RST
	case "adoc", "asciidoc", "org", "texi", "pod", "1", "5", "7", "8", "scd", "ronn":
		return Plain
	case "txt":
		if !strings.HasPrefix(base, "cmakelists") && !strings.Contains(base, "requirements") {
			return Plain
		}
	case "":
		return detectBare(base, text)
	}
	return Other
}

func detectBare(base, text string) Language {
	first, _, _ := strings.Cut(text, "\n")
	switch {
	case OneOf(base, "makefile gnumakefile justfile"):
		return Make
	case OneOf(base, "readme install contributing usage faq"):
		return Plain
	case !strings.HasPrefix(first, "#!") && !strings.HasPrefix(first, "#compdef"):
		return Other
	case strings.Contains(first, "python"):
		return Python
	case strings.Contains(first, "node"):
		return Script
	}
	return Shell
}

// dialect is what the lexer must know about a language.
type dialect struct {
	lineComment   string
	blockComments bool
	tripleQuotes  bool
	backticks     bool // raw strings, or templates where there are regexes
	regexes       bool
	rust          bool // lifetimes, raw strings, and strings that span lines
}

func dialectOf(language Language, extension string) dialect {
	switch {
	case language == Go:
		return dialect{lineComment: "//", blockComments: true, backticks: true}
	case language == Script:
		return dialect{lineComment: "//", blockComments: true, backticks: true, regexes: true}
	case language == Rust:
		return dialect{lineComment: "//", blockComments: true, rust: true}
	case language == Python || OneOf(extension, ".rb .ex .exs .pl .pm .r .jl .nim .cr"):
		return dialect{lineComment: "#", tripleQuotes: true}
	case OneOf(extension, ".lua .hs .elm"):
		return dialect{lineComment: "--"}
	}
	return dialect{lineComment: "//", blockComments: true, tripleQuotes: true}
}
