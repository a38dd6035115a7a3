package rules

import (
	"bytes"
	"path"
	"slices"
	"strings"
)

// language is what a file's kind says about a value without quotes.
type language uint8

const (
	settings language = iota // it is text: YAML, ini, .env, shell, and whatever is not known
	code                     // it is an expression
	prose                    // it may be either, or a sentence
)

func languageOf(file string) language {
	switch strings.ToLower(path.Ext(file)) {
	case ".go", ".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".m", ".mm", ".cs", ".fs", ".vb", ".java", ".kt", ".kts", ".scala", ".groovy",
		".gradle", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".coffee", ".py", ".pyi", ".pyx", ".rb", ".rake",
		".php", ".pl", ".pm", ".lua", ".r", ".jl", ".rs", ".swift", ".dart", ".zig", ".nim", ".ex", ".exs", ".erl", ".hs", ".ml", ".clj", ".sol",
		".tf", ".hcl", ".nix", ".proto", ".graphql", ".sql", ".json", ".jsonnet", ".css", ".scss", ".less", ".s", ".asm", ".haml", ".pug", ".jade",
		".cshtml", ".razor", ".ipynb", ".map", ".snap", ".svg":
		return code
	case ".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc", ".asciidoc", ".org", ".tex", ".html", ".htm", ".rdoc", ".pod", ".log", ".eml", ".1":
		return prose
	}
	if file == "" {
		return prose
	}
	return settings
}

// isTranslation reports whether a file holds a program's messages, where
// "password" is given the word for it.
func isTranslation(file string) bool {
	const (
		folders list = " locale locales i18n l10n lang langs language languages translation translations intl nls _locales "
		endings list = " .po .pot .xlf .xliff .resx .strings .arb .ftl /strings.xml "
	)
	file = strings.ToLower(file)
	for part := range strings.SplitSeq(file, "/") {
		if folders.has(part) || strings.HasPrefix(part, "messages") && strings.HasSuffix(part, ".properties") {
			return true
		}
	}
	return endings.ends(file)
}

// inText reports whether a place in code is inside a string or a comment.
func inText(data []byte, at int) bool {
	line := lineBefore(data, at)
	return openQuote(line) != 0 || bytes.Contains(line, []byte("//")) || bytes.Contains(line, []byte("# "))
}

// openQuote returns the quote that the end of line is inside of, or 0.
func openQuote(line []byte) (open byte) {
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case b == '\\':
			i++
		case b == open:
			open = 0
		case open == 0 && classes[b] == quote:
			open = b
		}
	}
	return open
}

// isTest reports whether a file is a test, or data for one.
func isTest(file string) bool {
	const marks list = " test tests testing testdata spec specs fixture fixtures "
	return slices.ContainsFunc(words([]byte(file)), marks.has)
}

func isTestCode(file string) bool {
	return languageOf(file) == code && path.Ext(file) != ".json" && isTest(file)
}
