// Package version reads and orders release versions: semantic ones, and the
// spellings of them that Python and calendar schemes use.
package version

import (
	"cmp"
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
	numbers []string // as written: two or three
	key     string   // what semver compares
}

// Pattern matches a version without its "v". Its groups are the numbers, a
// pre-release after a dash, and one in Python's manner.
const Pattern = numbersPattern + `(?:` + dashedPattern + `|` + pythonPattern + `)?` + buildPattern

const (
	numbersPattern = `(\d{1,18}\.\d{1,18}(?:\.\d{1,18})?)` // 18 digits fit an int64
	dashedPattern  = `-([0-9A-Za-z]+(?:[.-][0-9A-Za-z]+)*)`
	pythonPattern  = `\.?((?:alpha|beta|rc|dev|a|b)\d+)`
	buildPattern   = `(?:\+[0-9A-Za-z.-]+)?`
)

var (
	whole          = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[vV]?(` + Pattern + `)$`) })
	prereleasePart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+|[a-z]+`) })
)

// Parse reads "1.2.3", "v1.2", "1.2.3-rc.1" or "1.2.3rc1".
func Parse(text string) (Version, bool) {
	match := whole().FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return Version{}, false
	}
	v := Version{text: match[1], numbers: strings.Split(match[2], ".")}
	v.key = "v" + strings.Join(withoutLeadingZeros(v.threeNumbers()), ".")
	// Splitting letters from digits puts rc10 after rc9, and makes rc1 and rc.1 one version.
	pre := withoutLeadingZeros(prereleasePart().FindAllString(strings.ToLower(match[3]+match[4]), -1))
	if len(pre) > 0 {
		switch pre[0] {
		case "a":
			pre[0] = "alpha"
		case "b":
			pre[0] = "beta"
		}
		v.key += "-" + strings.Join(pre, ".")
	}
	return v, true
}

// threeNumbers is a copy of the numbers, in which 1.2 is 1.2.0.
func (v Version) threeNumbers() []string { return append(slices.Clone(v.numbers), "0")[:3] }

// withoutLeadingZeros changes parts in place, since semver rejects "01".
func withoutLeadingZeros(parts []string) []string {
	for i, part := range parts {
		parts[i] = cmp.Or(strings.TrimLeft(part, "0"), "0")
	}
	return parts
}

// String gives the version as it was written, without a "v".
func (v Version) String() string { return v.text }

// Known is false for the zero value.
func (v Version) Known() bool { return v.key != "" }

// Compare orders versions, ignoring spelling and build metadata.
func (v Version) Compare(other Version) int { return semver.Compare(v.key, other.key) }

// Is reports whether text spells this version.
func (v Version) Is(text string) bool {
	other, ok := Parse(text)
	return ok && v.key == other.key
}

// Prerelease reports whether the version leads up to a final one.
func (v Version) Prerelease() bool { return strings.Contains(v.key, "-") }

// Short reports whether the version was written without its third number.
func (v Version) Short() bool { return len(v.numbers) == 2 }

// Major is the first number.
func (v Version) Major() int {
	major, _ := strconv.Atoi(strings.TrimPrefix(semver.Major(v.key), "v"))
	return major
}

// Line is "vX.Y".
func (v Version) Line() string { return semver.MajorMinor(v.key) }

// Expand fills in {version}, {major} and {minor}. For a pre-release, {version}
// also stands for the final version, whose issues are its issues.
func (v Version) Expand(templates []string) []string {
	final := strings.Join(v.threeNumbers(), ".")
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
