// Package version reads and orders release versions: semantic ones, and the
// spellings of them that Python, Ruby, Maven, .NET and calendar schemes use.
package version

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/mod/semver"
)

// Version is a parsed version. The zero value is "not known".
type Version struct {
	text    string
	numbers []string // as written: two to four
	epoch   int64
	release [4]int64
	pre     string // such as "rc.1"
	post    int64  // or none
	dev     int64  // or none
}

// none is the number of a part that is absent.
const none = -1

// Pattern matches a version without its "v". Its groups are the epoch, the
// numbers, a suffix after a dash, and one in the manner of Python, Ruby or Maven.
const Pattern = epochPattern + numbersPattern + `(?:` + dashedPattern + `|` + dottedPattern + `)?` + buildPattern

const (
	epochPattern   = `(?:(\d{1,18})!)?` // 18 digits fit an int64
	numbersPattern = `(\d{1,18}(?:\.\d{1,18}){1,3})`
	dashedPattern  = `-([0-9A-Za-z]+(?:[.-][0-9A-Za-z]+)*)`
	dottedPattern  = `((?:[._]?(?i:(?:alpha|beta|preview|pre|post|dev|rc|cr|a|b|c|m)\.?\d+|(?:alpha|beta|pre|dev|rc|final|release|ga)\b))+)`
	buildPattern   = `(?:\+[0-9A-Za-z.-]+)?`
)

var (
	whole      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[vV]?(` + Pattern + `)$`) })
	suffixPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+|[a-z]+`) })
)

// Parse reads "1.2.3", "v1.2", "1.2.3.4", "1.2.3-rc.1", "1.2.3rc1" or "1!1.2.post1".
func Parse(text string) (Version, bool) {
	match := whole().FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return Version{}, false
	}
	v := Version{text: match[1], epoch: number(match[2]), numbers: strings.Split(match[3], ".")}
	for i, n := range v.numbers {
		v.release[i] = number(n)
	}
	// Splitting letters from digits puts rc10 after rc9, and makes rc1 and rc.1 one version.
	parts := suffixPart().FindAllString(strings.ToLower(match[4]+match[5]), -1)
	parts, v.dev = cutLast(parts, "dev")
	parts, v.post = cutLast(parts, "post")
	v.pre = prereleaseKey(parts)
	return v, true
}

// number is 0 for text that is no number.
func number(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}

// cutLast takes a word, and the number after it, off the end of a suffix.
func cutLast(parts []string, word string) (rest []string, n int64) {
	switch last := len(parts) - 1; {
	case last >= 0 && parts[last] == word:
		return parts[:last], 0
	case last >= 1 && parts[last-1] == word && parts[last][0] <= '9':
		return parts[:last-1], number(parts[last])
	}
	return parts, none
}

// prereleaseKey gives the spellings of one pre-release the same text, which semver can order.
func prereleaseKey(parts []string) string {
	for i, part := range parts {
		parts[i] = cmp.Or(strings.TrimLeft(part, "0"), "0") // semver rejects "01"
	}
	key := strings.Join(parts, ".")
	first, _, _ := strings.Cut(key, ".")
	switch first {
	case "a":
		return "alpha" + key[len(first):]
	case "b":
		return "beta" + key[len(first):]
	case "c", "cr":
		return "rc" + key[len(first):]
	}
	if key == "final" || key == "release" || key == "ga" { // Maven's words for no pre-release
		return ""
	}
	return key
}

// String gives the version as it was written, without a "v".
func (v Version) String() string { return v.text }

// Known is false for the zero value.
func (v Version) Known() bool { return v.text != "" }

// Compare orders versions, ignoring spelling and build metadata. One that is not known is the lowest.
func (v Version) Compare(other Version) int {
	if !v.Known() || !other.Known() {
		return cmp.Compare(len(v.text), len(other.text))
	}
	byNumbers := cmp.Or(cmp.Compare(v.epoch, other.epoch), slices.Compare(v.release[:], other.release[:]))
	if byNumbers != 0 {
		return byNumbers
	}
	return cmp.Or(semver.Compare(v.stage(), other.stage()), cmp.Compare(v.post, other.post), cmp.Compare(v.devRank(), other.devRank()))
}

// stage is a semantic version that differs only in its pre-release. 1.0.dev1 comes before 1.0a1.
func (v Version) stage() string {
	switch {
	case v.pre != "":
		return "v0.0.0-" + v.pre
	case v.dev != none && v.post == none:
		return "v0.0.0-0"
	}
	return "v0.0.0"
}

// devRank puts a development release before the one that it leads up to.
func (v Version) devRank() int64 {
	if v.dev == none {
		return math.MaxInt64
	}
	return v.dev
}

// Is reports whether text spells this version.
func (v Version) Is(text string) bool {
	other, ok := Parse(text)
	return ok && v.Compare(other) == 0
}

// Prerelease reports whether the version leads up to a final one.
func (v Version) Prerelease() bool { return v.Known() && (v.pre != "" || v.dev != none) }

// Final is the version that a pre-release leads up to.
func (v Version) Final() Version {
	final, _ := Parse(strings.Join(v.numbers, "."))
	return final
}

// Short reports whether the version was written without its third number.
func (v Version) Short() bool { return len(v.numbers) == 2 }

// Major is the first number.
func (v Version) Major() int { return int(v.release[0]) }

// Line is "vX.Y".
func (v Version) Line() string { return fmt.Sprintf("v%d.%d", v.release[0], v.release[1]) }

// Expand fills in {version}, {major} and {minor}. For a pre-release, {version}
// also stands for the final version, whose issues are its issues.
func (v Version) Expand(templates []string) []string {
	final := strings.Join(v.numbers, ".")
	if v.Short() {
		final += ".0"
	}
	var names []string
	for _, template := range templates {
		for _, full := range []string{final, v.text} {
			name := strings.NewReplacer("{version}", full, "{major}", v.numbers[0], "{minor}", v.numbers[1]).Replace(template)
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Template is the reverse of Expand: it turns "maint/1.2" into "maint/{major}.{minor}".
// A name whose numbers are not the version's stays as it is.
func (v Version) Template(name string) string {
	first := strings.IndexAny(name, "0123456789")
	if first < 0 {
		return name
	}
	numbers := name[first : strings.LastIndexAny(name, "0123456789")+1]
	for _, template := range []string{"{version}", "{major}.{minor}", "{major}-{minor}", "{major}_{minor}", "{major}"} {
		if slices.Contains(v.Expand([]string{template}), numbers) {
			return strings.Replace(name, numbers, template, 1)
		}
	}
	return name
}
