// Package filekind is all that the built-in rules conclude from a file's path.
package filekind

import (
	"path"
	"strconv"
	"strings"

	"devtool/redact/internal/ascii"
)

// Language is what a file's kind says about a value without quotes.
type Language uint8

// The languages.
const (
	Settings Language = iota // it is text: YAML, ini, .env, shell, and whatever is not known
	Code                     // it is an expression
	Prose                    // it may be either, or a sentence
)

// LanguageOf goes by the file's extension. The path "" is a message.
func LanguageOf(file string) Language {
	switch strings.ToLower(path.Ext(file)) {
	case ".go", ".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".m", ".mm", ".cs", ".fs", ".vb", ".java", ".kt", ".kts", ".scala",
		".groovy", ".gradle", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".coffee",
		".py", ".pyi", ".pyx", ".rb", ".rake", ".php", ".pl", ".pm", ".lua", ".r", ".jl", ".rs", ".swift", ".dart", ".zig",
		".nim", ".ex", ".exs", ".erl", ".hs", ".ml", ".clj", ".sol", ".tf", ".hcl", ".nix", ".proto", ".graphql", ".sql",
		".json", ".jsonnet", ".css", ".scss", ".less", ".s", ".asm", ".haml", ".pug", ".jade", ".cshtml", ".razor",
		".ipynb", ".map", ".snap", ".svg":
		return Code
	case ".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc", ".asciidoc", ".org", ".tex", ".html", ".htm", ".rdoc", ".pod",
		".log", ".eml", ".1":
		return Prose
	}
	if file == "" {
		return Prose
	}
	return Settings
}

// MayHoldSentences reports whether people's words may stand in the file outside a comment.
func MayHoldSentences(file string) bool {
	const records ascii.List = " .json .ipynb "
	return LanguageOf(file) != Code || records.Has(path.Ext(file))
}

// IsTranslation reports whether a file holds a program's messages, where
// "password" is given the word for it.
func IsTranslation(file string) bool {
	const (
		folders ascii.List = " locale locales i18n l10n lang langs language languages translation translations intl nls _locales "
		endings ascii.List = " .po .pot .xlf .xliff .resx .strings .arb .ftl /strings.xml "
	)
	file = strings.ToLower(file)
	name := path.Base(file)
	isJavaBundle := strings.HasPrefix(name, "messages") && path.Ext(name) == ".properties"
	return isJavaBundle || endings.Ends(file) || hasPart(file, folders)
}

// IsTest reports whether a file is a test, or data for one.
func IsTest(file string) bool {
	const marks ascii.List = " test tests testing testdata spec specs fixture fixtures "
	return marks.HasWordOf([]byte(file))
}

// IsTestCode reports whether a file is the source of a test.
func IsTestCode(file string) bool {
	return LanguageOf(file) == Code && path.Ext(file) != ".json" && IsTest(file)
}

// SupportsTests reports whether a file serves tests under a name that IsTest does not know.
func SupportsTests(file string) bool {
	const (
		marks ascii.List = " conftest unittest unittests testutil testutils testsuite testcase testcases testhelper testhelpers " +
			"mock mocks fake fakes stub stubs cassette cassettes snapshots snap golden stories bench benchmark benchmarks fuzz vectors "
		folders ascii.List = " e2e cypress t "
	)
	return marks.HasWordOf([]byte(file)) || hasPart(file, folders)
}

// IsExample reports whether a file is there to be read or copied, and not to be used as it is.
func IsExample(file string) bool {
	const (
		marks   ascii.List = " example examples sample samples demo demos tutorial tutorials playground swagger openapi "
		endings ascii.List = " .dist .template .tpl .tmpl .default "
	)
	// com/example is the package that a new Java or Android project starts with.
	file = strings.Replace(file, "/com/example/", "/", 1)
	name := path.Base(file)
	return marks.HasWordOf([]byte(file)) || endings.Ends(name) || strings.Contains(name, ".template.")
}

// SetsUpThrowaways reports whether a file starts servers for a developer's machine or for CI.
func SetsUpThrowaways(file string) bool {
	const marks ascii.List = " compose dev development devcontainer ci workflows travis circleci vagrantfile seed seeds "
	return marks.HasWordOf([]byte(file))
}

// IsManual reports whether a file is a page of a project's documentation.
func IsManual(file string) bool {
	const (
		folders ascii.List = " doc docs documentation website guide guides apidoc apidocs "
		// A team keeps these beside its manual, about its own servers.
		ownServers ascii.List = " runbook runbooks notes onboarding staging prod production ops internal incident incidents access "
	)
	isPage := LanguageOf(file) == Prose && folders.HasWordOf([]byte(path.Dir(file))) || path.Ext(file) == ".mdx"
	return isPage && !ownServers.HasWordOf([]byte(file))
}

// InSecretsFolder reports whether a file's own folder is named for what it keeps.
func InSecretsFolder(file string) bool {
	const folders ascii.List = " secrets .secrets secret credentials .credentials "
	return folders.Has(path.Base(path.Dir(file)))
}

func hasPart(file string, parts ascii.List) bool {
	for part := range strings.SplitSeq(file, "/") {
		if parts.Has(part) {
			return true
		}
	}
	return false
}

// Class is equal for two paths at which the same content gives the same matches.
func Class(file string) string {
	class := []byte(path.Base(file) + "/")
	for _, holds := range []func(string) bool{
		IsTest, SupportsTests, IsExample, SetsUpThrowaways, IsManual, IsTranslation, InSecretsFolder,
	} {
		class = strconv.AppendBool(class, holds(file))
	}
	return string(class)
}
