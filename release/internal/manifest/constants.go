package manifest

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"devtool/release/internal/snapshot"
	"devtool/release/internal/version"
)

// versionConstant matches `APP_VERSION = "1.2.3"` and `#define APP_VERSION "1.2.3"`. Its groups are the name and the version.
var versionConstant = lazily(`^[\w \t$@#=.]*?\b(\w*(?i:version|release)(?i:_?str(?:ing)?|__)?)(?:\s*:\s*[&\w]+)?[ \t]*[=:]?[ \t]*` + quoted)

// otherVersion matches the names of constants that are about another release than this one.
var otherVersion = lazily(`(?i)min|max|last|latest|prev|old|since|first|compat|base|from|require|api`)

// Constant is a named version in source code.
type Constant struct {
	Stated
	Name string
}

// ConstantsHolding finds, in those of the files that are source code, the constants that state v.
func ConstantsHolding(files snapshot.Files, names []string, v version.Version) (found []Constant) {
	const sourceExtensions = ".c .cc .cpp .h .hpp .cs .dart .ex .go .java .js .kt .lua .mjs .php .pm .py .rb .rs .scala .sh .swift .ts .zig"
	for _, name := range names {
		if Incidental(name) || !slices.Contains(strings.Fields(sourceExtensions), path.Ext(name)) || isTest(name) {
			continue
		}
		for _, constant := range constantsIn(files, name) {
			if v.Is(constant.Version) {
				found = append(found, constant)
				break
			}
		}
	}
	return found
}

func isTest(file string) bool {
	stem := strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	return strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "test") || strings.HasSuffix(stem, "spec")
}

// In finds the same constant in another commit.
func (c Constant) In(files snapshot.Files) (Stated, bool) {
	for _, constant := range constantsIn(files, c.File) {
		if constant.Name == c.Name {
			return constant.Stated, true
		}
	}
	return Stated{}, false
}

func constantsIn(files snapshot.Files, name string) (found []Constant) {
	text, _ := files.Read(name) // a file that is gone has none
	for _, at := range versionConstant().FindAllSubmatchIndex(text, -1) {
		constant := Constant{Stated{string(text[at[4]:at[5]]), name, 1 + bytes.Count(text[:at[4]], []byte("\n"))}, string(text[at[2]:at[3]])}
		if !otherVersion().MatchString(constant.Name) {
			found = append(found, constant)
		}
	}
	return found
}
